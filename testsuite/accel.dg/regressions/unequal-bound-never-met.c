/* An inner loop tests with !=, but never meets its bound and leaves by `break`. */
/* { dg-do run } */
#include <stdio.h>

int main(void)
{
    long beyond = 0, between = 0;
#pragma accel parallel
    for (int i = 0; i < 40; i++) {
        for (int j = i; j != 3; j++) {
            if (j > 50)
                break;
            beyond += j;
        }
        for (int j = 0; j != i; j += 2) {
            if (j > 50)
                break;
            between += j;
        }
    }
    printf("%ld %ld\n", beyond, between);
}
