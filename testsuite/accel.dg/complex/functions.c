/* All of <complex.h>, on both sides of its cuts. */
/* { dg-do run } */
/* { dg-additional-options "-fno-builtin-conj -fno-builtin-creal -fno-builtin-cimagf" } */
#include <complex.h>
#include <math.h>
#include <stdio.h>

static const double parts[] = {0, -0.0, 0.4, -2.5, 30, INFINITY};
enum { PART_COUNT = sizeof parts / sizeof *parts, COUNT = PART_COUNT * PART_COUNT, RESULTS = 22 };

static double complex wide[COUNT][RESULTS];
static float complex narrow[COUNT][RESULTS];

#define APPLY_ALL(to, z, f)                                                                        \
    do {                                                                                           \
        __typeof__(z) all[RESULTS] = {cabs##f(z),   carg##f(z),                                    \
                                      creal##f(z),  cimag##f(z),                                   \
                                      conj##f(z),   cproj##f(z),                                   \
                                      cexp##f(z),   clog##f(z),                                    \
                                      csqrt##f(z),  csin##f(z),                                    \
                                      ccos##f(z),   ctan##f(z),                                    \
                                      csinh##f(z),  ccosh##f(z),                                   \
                                      ctanh##f(z),  casin##f(z),                                   \
                                      cacos##f(z),  catan##f(z),                                   \
                                      casinh##f(z), cacosh##f(z),                                  \
                                      catanh##f(z), cpow##f(z, CMPLXF(0.7f, 0.2f))};               \
        for (int k = 0; k < RESULTS; k++)                                                          \
            (to)[k] = all[k];                                                                      \
    } while (0)

/* Beside a NaN, C often leaves the sign open. */
static void print(double complex z)
{
    if (isnan(creal(z)) || isnan(cimag(z)))
        z = CMPLX(fabs(creal(z)), fabs(cimag(z)));
    printf(" %g %g", creal(z), cimag(z));
}

int main(void)
{
#pragma accel parallel
    for (int i = 0; i < COUNT; i++) {
        double complex z = CMPLX(parts[i / PART_COUNT], parts[i % PART_COUNT]);
        float complex rounded = z;
        APPLY_ALL(wide[i], z, );
        APPLY_ALL(narrow[i], rounded, f);
    }
    for (int i = 0; i < COUNT; i++)
        for (int k = 0; k < RESULTS; k++) {
            printf("%d %d", i, k);
            print(wide[i][k]);
            print(narrow[i][k]);
            printf("\n");
        }
}
