/* GCC divides a byte as a byte. The quotient still reaches only 16 entries, not what follows. */
/* { dg-do run } */
#include <stdio.h>

enum { N = 256, ENTRIES = 16 };

static void look_up(const unsigned char *pixels, const int *table, int *results)
{
#pragma accel parallel
    for (int i = 0; i < N; i++)
        results[i] = table[pixels[i] / 16] + table[(unsigned char)(pixels[i] >> 4)];
}

int main(void)
{
    unsigned char pixels[N];
    int block[ENTRIES + N];
    for (int i = 0; i < N; i++) {
        pixels[i] = (unsigned char)(i * 37);
        block[i] = 3 * i;
    }
    look_up(pixels, block, block + ENTRIES);
    for (int i = 0; i < N; i += 17)
        printf("%d\n", block[ENTRIES + i]);
}
