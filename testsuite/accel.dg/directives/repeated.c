/* Repeating a graph takes no more memory, even with a range that moves. */
/* { dg-do run } */
/* { dg-max-bytes 12000 } */
#include "step.h"

#include <malloc.h>

enum { TIMES = 20000 };

static size_t repeat(int *a, const int *table, int *window, int first)
{
    step_directly(a, table, N);
    for (int i = first; i < first + TIMES; i++)
#pragma accel graph once(table[:N]) inout(a[:N]) scratch(window [i:N])
    {
    }
    return mallinfo2().uordblks;
}

int main(void)
{
    int *a = new_array(N), *table = new_array(N), *window = new_array(2 * TIMES + N);
#pragma accel enter in(table[:N])
    size_t before = repeat(a, table, window, 0), after = repeat(a, table, window, TIMES);
#pragma accel exit scratch(table[:N])
    show(a, N);
    return after > before + 10 * TIMES;
}
