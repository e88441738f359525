/* Every operator, for all pairs of some ordinary and special numbers. */
#include <complex.h>
#include <math.h>
#include <stdio.h>

static const double parts[] = {PARTS};
enum { PART_COUNT = sizeof parts / sizeof *parts, COUNT = PART_COUNT * PART_COUNT };

static double complex wide[COUNT];
static float complex narrow[COUNT];
static struct results {
    double complex product, quotient, mixed;
    float complex narrow_product, narrow_quotient;
    int order;
} results[COUNT][COUNT];

/* The sign of a NaN is unspecified. */
static void print(double complex z)
{
    printf(" %g %g", isnan(creal(z)) ? NAN : creal(z), isnan(cimag(z)) ? NAN : cimag(z));
}

int main(void)
{
    for (int i = 0; i < COUNT; i++)
        narrow[i] = wide[i] = CMPLX(parts[i / PART_COUNT], parts[i % PART_COUNT]);
#pragma accel parallel
    for (int i = 0; i < COUNT; i++)
        for (int j = 0; j < COUNT; j++) {
            double complex z = wide[i], w = wide[j];
            struct results *to = &results[i][j];
            to->product = z * w;
            to->quotient = z / w;
            to->mixed = (2 - conj(z)) / 4 + -narrow[j] + I * j;
            to->narrow_product = narrow[i] * narrow[j];
            to->narrow_quotient = narrow[i] / narrow[j];
            to->order = (z == w) + 2 * (z != narrow[j]) + 4 * !z;
        }
    for (int i = 0; i < COUNT; i++)
        for (const struct results *at = results[i]; at < results[i] + COUNT; at++) {
            print(at->product);
            print(at->quotient);
            print(at->mixed);
            print(at->narrow_product);
            print(at->narrow_quotient);
            printf(" %d\n", at->order);
        }
}
