/* The loop allocates its result rows, which no device can do. */
/* { dg-do run } */
/* { dg-runs-on host } */
/* { dg-stderr "runs on host threads: .*'malloc'" device } */
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    static int *rows[300];
#pragma accel parallel
    for (int i = 0; i < 300; i++) {
        rows[i] = malloc((i + 1) * sizeof **rows); /* { dg-warning "host threads: .*'malloc'" } */
        for (int j = 0; j <= i; j++)
            rows[i][j] = i * j;
    }
    long check = 0;
    for (int i = 0; i < 300; i++) {
        check += rows[i][i] + rows[i][i / 2];
        free(rows[i]);
    }
    printf("%ld\n", check);
    return 0;
}
