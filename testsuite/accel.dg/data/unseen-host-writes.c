/* Between launches the C library reads, rewrites and reallocates the array. */
/* { dg-do run } */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int ascending(const void *a, const void *b)
{
    unsigned left = *(const unsigned *)a, right = *(const unsigned *)b;
    return (left > right) - (left < right);
}

int main(void)
{
    int n = 5000;
    unsigned *a = calloc(n, sizeof *a), check = 0;
    for (int round = 0; round < 9; round++) {
#pragma accel parallel
        for (int i = 0; i < n; i++)
            a[i] = a[i] * 2654435761u + i;
        if (round % 3 == 0) {
            qsort(a, n, sizeof *a, ascending);
        } else if (round % 3 == 1) {
            memmove(a, a + 10, 100 * sizeof *a);
        } else {
            a = realloc(a, (n + 500) * sizeof *a);
            memset(a + n, round, 500 * sizeof *a);
            n += 500;
        }
    }
    for (int i = 0; i < n; i++)
        check = check * 31 + a[i];
    printf("%u\n", check);
    free(a);
    return 0;
}
