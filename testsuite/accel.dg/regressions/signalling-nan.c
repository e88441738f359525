/* Changing the sign of a NaN changes nothing else, even where the compiler or the host does it. */
/* { dg-do run } */
#include <math.h>
#include <stdio.h>

enum { N = 300 };

static union {
    float number;
    unsigned bits;
} results[N][2];

__attribute__((noipa)) static void change_signs(float given)
{
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        results[i][0].number = -given;
        results[i][1].number = copysignf(fabsf(given), given);
    }
}

int main(void)
{
    change_signs(__builtin_nansf("1"));
    printf("%x %x\n", results[7][0].bits, results[7][1].bits);
}
