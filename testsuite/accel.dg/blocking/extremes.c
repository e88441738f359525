/* Lanes find the extreme of a row, and its place, with the sequential result for ties and NaNs. */
/* { dg-do run } */
/* { dg-launches 6 "barrier" } */
#include "matrices.h"

#include <math.h>

enum { ROWS = 14, COLUMNS = 211, CELLS = ROWS * COLUMNS };

#define SEARCH(name, type, start, ...)                                                             \
    static void name(int rows, int columns, const type *a, type *bests, int *places)               \
    {                                                                                              \
        _Pragma("accel parallel") for (int i = 0; i < rows; i++)                                   \
        {                                                                                          \
            type best = start;                                                                     \
            int place = -1;                                                                        \
            for (int j = 0; j < columns; j++) {                                                    \
                type x = a[i * columns + j];                                                       \
                __VA_ARGS__;                                                                       \
            }                                                                                      \
            bests[i] = best;                                                                       \
            places[i] = place;                                                                     \
        }                                                                                          \
    }

SEARCH(first_most, float, a[i * columns], if (x > best) best = x, place = j)
SEARCH(last_least, float, INFINITY, if (x <= best) best = x, place = j)
SEARCH(by_macro, float, -1, best = best > x ? best : x)
SEARCH(last_match, float, 9, if (x < 0) best = x, place = j)
SEARCH(first_least, int, 99, if (x < best) best = x, place = j)
SEARCH(unless_above, unsigned, 0, if (!(best > x)) best = x, place = j)

#define TRY(name, type, cells)                                                                     \
    do {                                                                                           \
        type bests[ROWS];                                                                          \
        int places[ROWS];                                                                          \
        name(ROWS, COLUMNS, cells, bests, places);                                                 \
        for (int i = 0; i < ROWS; i++)                                                             \
            printf("%d%s%d:%d ", isnan(1.0 * bests[i]) != 0,                                       \
                   !isnan(1.0 * bests[i]) && signbit(1.0 * bests[i]) ? "minus" : "plus",           \
                   isnan(1.0 * bests[i]) ? 0 : (int)bests[i], places[i]);                          \
        printf("\n");                                                                              \
    } while (0)

int main(void)
{
    float *a = NEW(float, CELLS, 1);
    for (int j = 0; j < COLUMNS; j++) {
        a[j] = j % 3 ? 0.0F : -0.0F;
        a[COLUMNS + j] = j % 5 ? -0.0F : 0.0F;
        a[2 * COLUMNS + j] = j < 100 ? 7 : j == 100 ? NAN : -(float)(j % 9);
    }
    a[3 * COLUMNS] = a[5 * COLUMNS - 1] = NAN;
    TRY(first_most, float, a);
    TRY(last_least, float, a);
    TRY(by_macro, float, a);
    TRY(last_match, float, a);
    TRY(first_least, int, NEW(int, CELLS, 2));
    TRY(unless_above, unsigned, NEW(unsigned, CELLS, 3));
}
