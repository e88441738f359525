/* Signed and unsigned bit-fields read from a constant and updated in an array of structs. */
/* { dg-do run } */
#include <stdio.h>

#define N 777
struct pixel {
    unsigned red : 5, green : 6, blue : 5;
    signed int tilt : 7;
    unsigned seen : 1;
    unsigned id : 20;
};
static const struct pixel tint = {9, 40, 3, -5, 1, 1000};
static struct pixel image[N];

int main(void)
{
    for (unsigned i = 0; i < N; i++)
        image[i] =
            (struct pixel){i % 32, i * 3 % 64, i * 7 % 32, (int)(i % 100) - 50, i % 2, i * 1301};
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        image[i].green += tint.green;
        if (image[i].tilt < 0)
            image[i].red = image[i].blue ^ tint.red;
        image[i].tilt += tint.tilt;
        image[i].seen = !image[i].seen;
    }
    unsigned sum = 0;
    for (int i = 0; i < N; i++) {
        struct pixel p = image[i];
        sum = sum * 31 + (unsigned)(p.red + 32 * p.green + 2048 * p.blue);
        sum = sum * 31 + (unsigned)(p.tilt + 128 * p.seen + 256 * p.id);
    }
    printf("%u\n", sum);
    return 0;
}
