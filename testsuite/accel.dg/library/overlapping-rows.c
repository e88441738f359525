/* A copy is a dependence like any other. */
#include <string.h>

double grid[64][100];

void propagate(void)
{
#pragma accel parallel
    for (int i = 1; i < 64; i++) /* { dg-warning "depend on each other through 'grid'" } */
        memcpy(grid[i], grid[i - 1], sizeof *grid); /* { dg-message "writes|another reads" } */
}
