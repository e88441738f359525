/* GCC's built-in functions on bits, at each width. */
/* { dg-do run } */
#include <stdio.h>

enum { COUNT = 192, RESULTS = 15 };

int main(void)
{
    static unsigned long results[COUNT][RESULTS];
#pragma accel parallel
    for (int i = 0; i < COUNT; i++) {
        unsigned long wide = i < 64    ? (1UL << i) - 1
                             : i < 128 ? ~0UL << (i - 64)
                                       : i * 0x9e3779b97f4a7c15UL >> (i - 128);
        unsigned word = (unsigned)wide;
        results[i][0] = __builtin_popcount(word);
        results[i][1] = __builtin_popcountl(wide);
        results[i][2] = __builtin_parity(word);
        results[i][3] = __builtin_parityll(wide);
        results[i][4] = word ? __builtin_clz(word) : -1;
        results[i][5] = wide ? __builtin_clzll(wide) : -1;
        results[i][6] = word ? __builtin_ctz(word) : -1;
        results[i][7] = wide ? __builtin_ctzl(wide) : -1;
        results[i][8] = __builtin_ffs((int)word);
        results[i][9] = __builtin_ffsll((long)wide);
        results[i][10] = __builtin_clrsb((int)word);
        results[i][11] = __builtin_clrsbl((long)wide);
        results[i][12] = __builtin_bswap16((unsigned short)word);
        results[i][13] = __builtin_bswap32(word);
        results[i][14] = __builtin_bswap64(wide);
    }
    for (int i = 0; i < COUNT; i++)
        for (int k = 0; k < RESULTS; k++)
            printf("%lu%c", results[i][k], k + 1 < RESULTS ? ' ' : '\n');
}
