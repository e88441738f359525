/* A host loop of many small copies gives the same answer once the whole array has moved for it. */
/* { dg-do run } */
/* { dg-skip-oclgrind "it takes thousands of rows" } */
#include "../show.h"

#include <string.h>

enum { ROWS = 3000, WIDTH = 80 };
static int grid[ROWS][WIDTH], saved[ROWS][WIDTH];

__attribute__((noipa)) static void run(int ghosts, int width)
{
    for (int step = 0; step < 3; step++) {
#pragma accel parallel
        for (int i = 0; i < ROWS; i++)
            for (int j = 0; j < WIDTH; j++)
                grid[i][j] += saved[i][j] + i + j;
        for (int i = 0; step != 1 && i < ROWS; i++)
            memcpy(grid[i], grid[i] + WIDTH - ghosts, ghosts * sizeof(int));
        for (int i = 0; i < ROWS; i++)
            memcpy(saved[i], grid[i], width * sizeof(int));
    }
}

int main(void)
{
    run(2, WIDTH - 1);
    SHOW(grid);
    SHOW(saved);
}
