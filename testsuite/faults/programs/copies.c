/* Each kind of copy and of device memory, in loops that no hold joins. */
#include "common.h"

static unsigned large[3 << 19], grid[40][50], keys[4000];
static float bins[64];

static void long_ranges(void)
{
    stir(COUNT(large) / 2, large, large + COUNT(large) / 2);
}

static void box_and_gaps(void)
{
#pragma accel parallel
    for (int i = 1; i < 39; i++)
        for (int j = 1; j < 9; j++) {
            grid[i][j] += i * j;
            if (grid[i][j] % 3 == 0)
                keys[50 * i + j] += 7;
        }
}

static void rows_and_bins(void)
{
    unsigned *rows[] = {large, keys, large + 9000};
#pragma accel parallel
    for (int i = 0; i < 1000; i++) {
        assert(keys[i] > 0);
        for (int row = 0; row < COUNT(rows); row++)
            bins[rows[row][i] % 64] += 1;
    }
}

static void (*volatile const parts[])(void) = {long_ranges, box_and_gaps, rows_and_bins};

int main(void)
{
    FILL(large, 1);
    FILL(keys, 2);
    for (int i = 0; i < COUNT(parts); i++)
        parts[i]();
    SHOW(large);
    SHOW(grid);
    SHOW(keys);
    SHOW(bins);
}
