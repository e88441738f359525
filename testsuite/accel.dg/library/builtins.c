/* Comparing strings, hints to the compiler, and functions with two results or odd types. */
/* { dg-do run } */
#include "../show.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ITEMS = 8 };

static const char words[ITEMS][8] = {"", "a", "ab", "ab\0c", "abc", "\xff", "abcdefg", "b"};
static const long numbers[ITEMS] = {0, 1, -1, 200, INT_MIN, 3037000500, LONG_MAX, LONG_MIN};
static const double reals[ITEMS] = {0.1, -0.0, 3, -7.5, 2, 1e-310, 29, 1e30};
static long results[ITEMS][ITEMS][7];
static double neighbours[ITEMS][ITEMS][4];

static int sign(int x)
{
    return (x > 0) - (x < 0);
}

int main(void)
{
#pragma accel parallel
    for (int i = 0; i < ITEMS; i++)
        for (int j = 0; j < ITEMS; j++) {
            long *to = __builtin_assume_aligned(results[i][j], 8), x = numbers[i];
            __builtin_prefetch(&numbers[j + 100]);
            *to++ = (long)(strlen(words[i]) * 10 + strnlen(words[i], j));
            *to++ = sign(strcmp(words[i], words[j]));
            *to++ = sign(strncmp(words[i], words[j], 2));
            *to++ = sign(memcmp(words[i], words[j], 5));
            ldiv_t parts = ldiv(x, j + 2);
            *to++ = parts.quot;
            *to++ = parts.rem + div(-i, j + 1).rem;
            int quotient;
            neighbours[i][j][0] = remquo(reals[i], j - 3.5, &quotient);
            *to = quotient;
            neighbours[i][j][1] = nexttoward(reals[i], reals[j]);
            neighbours[i][j][2] = nexttoward(reals[i], 0.1L);
            neighbours[i][j][3] = nexttowardf((float)reals[i], reals[j]);
        }
    SHOW(results);
    SHOW(neighbours);
}
