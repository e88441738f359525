/* Complex numbers as locals, members, arguments, results and values that the host works out. */
/* { dg-do run } */
#include <complex.h>
#include <math.h>
#include <stdio.h>

enum { COUNT = 24 };

struct __attribute__((packed)) tagged {
    char tag;
    float complex value;
};

struct wave {
    double complex amplitudes[2];
    int steps;
};

static double complex input[COUNT], output[COUNT], shift = 0.25 - 0.5 * I;
static struct tagged tagged[COUNT];
static struct wave waves[COUNT];

static double complex step(double complex z, float complex c)
{
    z *= z;
    return z + c;
}

static void turn(double complex *z)
{
    double across = __real__ * z;
    __real__ *z = -__imag__ * z;
    __imag__ *z = across;
}

static void transform(int n, const double complex *from, double complex *to)
{
#pragma accel parallel
    for (int k = 0; k < n; k++) {
        double complex sum = 0;
        for (int j = 0; j < n; j++)
            sum += from[j] * cexp(-2 * M_PI * I * j * k / n);
        to[k] = sum / (shift * cexp(shift));
    }
}

int main(void)
{
    for (int i = 0; i < COUNT; i++)
        tagged[i].value = input[i] = CMPLX(i % 5 * 0.25, i * i % 7 * 0.125 + i * 0.03125);
    transform(COUNT, input, output);
#pragma accel parallel
    for (int i = 0; i < COUNT; i++) {
        struct wave own = {.amplitudes[1] = i};
        double complex z = 0, powers[3] = {1, input[i]};
        while (own.steps < 4 && cabs(z) < 1.9) {
            z = step(z, tagged[i].value);
            own.steps++;
        }
        turn(&z);
        powers[2] = i % 2 ? z : shift;
        own.amplitudes[0] = powers[i % 3];
        __imag__ own.amplitudes[1] += (double)z;
        waves[i] = own;
        tagged[i].value *= 2 * I;
    }
    for (int i = 0; i < COUNT; i++)
        printf("%g %g %g %g %g %d %g\n", creal(output[i]), cimag(output[i]),
               creal(waves[i].amplitudes[0]), cimag(waves[i].amplitudes[0]),
               cimag(waves[i].amplitudes[1]), waves[i].steps, crealf(tagged[i].value));
}
