/* Each row is computed from the row before it, in a flat array. */
/* { dg-do run } */
/* { dg-runs-on seq } */
/* { dg-stderr "'table'" } */
#include <stdio.h>
#include <stdlib.h>

static void fill(unsigned *table, int rows, int cols)
{
#pragma accel parallel
    for (int i = 1; i < rows; i++) /* { dg-warning "depend on each other through 'table'" } */
        for (int j = 0; j < cols; j++)
            table[i * cols + j] = table[(i - 1) * cols + j] * 3 + j;
}

int main(int argc, char **argv)
{
    (void)argv;
    int rows = 2000 + argc, cols = 32 + argc;
    unsigned *table = calloc(rows * cols, sizeof *table), check = 0;
    fill(table, rows, cols);
    for (int i = 0; i < rows * cols; i++)
        check = check * 31 + table[i];
    printf("%u\n", check);
    free(table);
    return 0;
}
/* { dg-message "one iteration writes" "write" { target *-*-* } 0 } */
/* { dg-message "and another reads" "read" { target *-*-* } 0 } */
