/* Tests for overflow, with operands and results of mixed types. */
/* { dg-do run } */
#include "../show.h"

#include <limits.h>

enum { ITEMS = 8 };

static const long numbers[ITEMS] = {0, 1, -1, 200, INT_MIN, 3037000500, LONG_MAX, LONG_MIN};
static long results[ITEMS][ITEMS][14];

#define TRY(operation, type, x, y)                                                                 \
    do {                                                                                           \
        type result;                                                                               \
        *to++ = __builtin_##operation##_overflow(x, y, &result);                                   \
        *to++ = (long)result;                                                                      \
    } while (0)

int main(void)
{
#pragma accel parallel
    for (int i = 0; i < ITEMS; i++)
        for (int j = 0; j < ITEMS; j++) {
            long *to = results[i][j], x = numbers[i], y = numbers[j];
            TRY(add, long, x, y);
            TRY(add, unsigned char, (int)x, (unsigned)y);
            TRY(sub, unsigned long, x, (unsigned long)y);
            TRY(sub, int, (int)x, (int)y);
            TRY(mul, long, x, y);
            TRY(mul, unsigned long, (unsigned long)x, (unsigned long)y);
            TRY(mul, long, (unsigned long)x, (short)y);
        }
    SHOW(results);
}
