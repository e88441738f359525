/* A range over rows that are pointers gives the extent of their table. */
/* { dg-do run } */
#include <stdio.h>

int main(void)
{
    double cells[6][5] = {0}, *table[6], **rows = table;
    for (int i = 0; i < 6; i++)
        table[i] = cells[5 - i];
#pragma accel parallel inout(rows[1:5][0:5])
    for (int i = 1; i < 6; i++)
        for (int j = 0; j < 5; j++)
            rows[i][j] += i * j;
    printf("%g %g %g\n", cells[0][4], cells[4][1], cells[5][4]);
}
