/* The functions that take or give integers, or give results through pointers. */
/* { dg-do run } */
#define _GNU_SOURCE
#include <limits.h>
#include <math.h>
#include <stdio.h>

enum { COUNT = 12 };

static double x[COUNT] = {0,     -0.0, 0.5, -2.5,     3.5,       1e-310,
                          -7.75, 1e15, 8,   INFINITY, -INFINITY, NAN};
static long shifts[COUNT] = {1, -1, -1074, 1023, -150, 1100, LONG_MIN, LONG_MAX, 0, -5, 5, 3};

static struct parts {
    double scaled, mantissa, whole, fraction, sine, cosine, square;
    float narrow;
    long rounded, nearest;
    int exponent, logarithm;
} results[COUNT];

int main(void)
{
#pragma accel parallel
    for (int i = 0; i < COUNT; i++) {
        struct parts *to = &results[i];
        double finite = isfinite(x[i]) ? x[i] : 1, whole;
        to->scaled = scalbln(x[i], shifts[i]);
        to->narrow = ldexpf((float)x[i], (int)(shifts[i] % 200));
        to->mantissa = frexp(x[i], &to->exponent);
        to->fraction = modf(x[i], &whole);
        to->whole = whole;
        sincos(finite, &to->sine, &to->cosine);
        to->square = pow(finite, 2);
        to->rounded = lround(finite);
        to->nearest = llrintf((float)finite);
        to->logarithm = ilogb(x[i]);
    }
    for (const struct parts *at = results; at < results + COUNT - 1; at++)
        printf("%a %a %a %a %a %g %g %a %ld %ld %d %d\n", at->scaled, at->narrow, at->mantissa,
               at->whole, at->fraction, at->sine, at->cosine, at->square, at->rounded, at->nearest,
               at->exponent, at->logarithm);
    printf("%d %d\n", results[COUNT - 1].logarithm, !isnan(results[COUNT - 1].fraction));
}
