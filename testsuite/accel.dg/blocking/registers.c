/* An element stays in a register through an inner loop, but is not touched if that is empty. */
/* { dg-do run } */
#include "matrices.h"

static void recur(int rows, int steps, const int *lengths, const int *factors, unsigned *cells)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++) {
        for (int k = 0; k < steps; k++)
            cells[i] = cells[i] * factors[i] + k;
        for (int k = 0; k < lengths[i]; k++) {
            cells[i] = cells[i] * 3 + 1;
            if (k == 5)
                break;
        }
    }
}

int main(void)
{
    enum { ROWS = 300 };
    unsigned *cells = NEW(unsigned, ROWS, 1);
    int *lengths = NEW(int, ROWS, 2), *factors = NEW(int, ROWS, 3);
    for (int steps = 3; steps >= 0; steps -= 3) {
        recur(ROWS, steps, lengths, steps ? factors : NULL, cells);
        SHOW(cells, ROWS);
    }
}
