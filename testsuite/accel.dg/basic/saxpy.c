/* Bare pointers and no clauses, at sizes that are empty, tiny and no multiple of a group. */
/* { dg-do run } */
#include <stdio.h>
#include <stdlib.h>

static void saxpy(int n, float a, const float *x, float *y)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        y[i] = a * x[i] + y[i];
}

int main(void)
{
    static const int sizes[] = {0, 1, 31, 1009, 100003};
    for (int s = 0; s < 5; s++) {
        int n = sizes[s];
        float *x = malloc((n + 2) * sizeof *x), *y = malloc((n + 2) * sizeof *y);
        for (int i = 0; i < n + 2; i++) {
            x[i] = i % 17;
            y[i] = i % 5 + 1;
        }
        saxpy(n, 2.0f, x + 1, y + 1);
        long check = 0;
        for (int i = 0; i < n + 2; i++)
            check += (long)y[i] * (i % 101 + 1);
        printf("%d %ld\n", n, check);
        free(x);
        free(y);
    }
    return 0;
}
