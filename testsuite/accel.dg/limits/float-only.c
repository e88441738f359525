/* Floats need no double anywhere: not in math functions, conversions or reductions. */
/* { dg-do run } */
/* { dg-also-on "no-fp64 level-zero-no-fp64" } */
/* { dg-final { scan-dump-not "*.ptx" {\.f64 +%fd[0-9]} } } */
/* { dg-skip-oclgrind "only arithmetic, and much of it" } */
#define _GNU_SOURCE
#include <complex.h>
#include <math.h>
#include <stdio.h>

// clang-format off
#define REAL_RESULTS(x, y)                                                                         \
    expf(x), exp2f(x), exp10f(x), expm1f(x), logf(x), log2f(x), log10f(x), log1pf(x), powf(x, y),  \
    cbrtf(x), hypotf(x, y), sinf(x), cosf(x), tanf(x), asinf(x), acosf(x), atanf(x), atan2f(x, y), \
    sinhf(x), coshf(x), tanhf(x), asinhf(x), acoshf(y), atanhf(x), erff(x), erfcf(x), lgammaf(x),  \
    tgammaf(x), fmodf(y, x), remainderf(y, x), roundf(y), fdimf(y, x), logbf(x), nextafterf(x, y), \
    sqrtf(x), fmaf(x, y, x), floorf(y), nearbyintf(y), (x) / (y), lroundf(y), llrintf(y),          \
    ilogbf(x), ldexpf(x, i), scalblnf(x, i), frexpf(y, &whole), modff(y, &part),                   \
    remquof(y, x, &whole), fpclassify(x), isnormal(x), isinf(y), isfinite(y), !signbit(x),         \
    (unsigned long)((y) * 1e9F), (long)((y) * -1e9F), (unsigned)(y), ~0UL - i, nexttowardf(x, y)
#define COMPLEX_RESULTS(z)                                                                         \
    (z) * (z), cabsf(z), cargf(z), cexpf(z), clogf(z), csqrtf(z), cpowf(z, z), csinf(z), ctanf(z), \
    casinf(z), catanf(z), cacoshf(z)
// clang-format on

enum { N = 20, MOST_RESULTS = 64, BINS = 3 };

static float results[N][MOST_RESULTS], bins[BINS];
static float complex complex_results[N][MOST_RESULTS];

int main(void)
{
    float sum = 0, product = 1, least = 9, counted = 0;
    int place = -1;
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        int whole;
        float x = 0.1F + (float)i / 32, y = 1.25F + (float)i, part;
        const float reals[] = {REAL_RESULTS(x, y)};
        const float complex z = CMPLXF(x, 0.75F), complexes[] = {COMPLEX_RESULTS(z)};
        for (size_t k = 0; k < sizeof reals / sizeof *reals; k++)
            results[i][k] = reals[k];
        for (size_t k = 0; k < sizeof complexes / sizeof *complexes; k++)
            complex_results[i][k] = complexes[k];
        sum += x;
        product *= x;
        bins[i * i % BINS] += y;
        if (fabsf(x - 0.5F) < least)
            least = fabsf(x - 0.5F), place = i;
#pragma accel atomic
        counted += y;
    }
    for (int i = 0; i < N; i++)
        for (int k = 0; k < MOST_RESULTS; k++)
            printf("%e %e %e\n", results[i][k], crealf(complex_results[i][k]),
                   cimagf(complex_results[i][k]));
    printf("%e %e %e %d %e %e %e\n", sum, product, least, place, counted, bins[0], bins[1]);
}
