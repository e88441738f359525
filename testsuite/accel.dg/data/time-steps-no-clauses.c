/* 200 steps with swapped pointers and progress output. With no clause, each 800 kB array
   crosses once each way at most; the host's own write and read inside the loop are honoured. */
/* { dg-do run } */
/* { dg-skip-oclgrind "too large to simulate" } */
/* { dg-max-bytes 3400000 } */
#include <stdio.h>
#include <stdlib.h>

static void diffuse(int n, const double *from, double *to)
{
#pragma accel parallel
    for (int i = 1; i < n - 1; i++)
        to[i] = 0.5 * from[i] + 0.25 * (from[i - 1] + from[i + 1]);
}

int main(void)
{
    int n = 100000;
    double *a = malloc(n * sizeof *a), *b = malloc(n * sizeof *b);
    for (int i = 0; i < n; i++)
        a[i] = b[i] = i / 50 % 9 + 1;
    for (int t = 0; t < 200; t++) {
        diffuse(n, a, b);
        double *old = a;
        a = b;
        b = old;
        if (t % 50 == 0) {
            a[n / 2] += 100;
            printf("step %d: %.9g\n", t, a[n / 2 + 1]);
        }
    }
    for (int i = n / 2 - 6; i < n / 2 + 6; i++)
        printf("%.9g\n", a[i]);
    free(a);
    free(b);
    return 0;
}
