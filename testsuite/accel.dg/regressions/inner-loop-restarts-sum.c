/* Each inner iteration starts again from the outer sum, so only the last one counts. */
/* { dg-do run } */
#include <stdio.h>

static unsigned total(int rows, int columns)
{
    unsigned sum = 1;
#pragma accel parallel
    for (int i = 0; i < rows; i++) {
        unsigned candidate = sum;
        for (int j = 0; j < columns; j++)
            candidate = sum + j;
        sum = candidate;
    }
    return sum;
}

int main(void)
{
    printf("%u\n", total(40, 6));
}
