/* Host code of many shapes, between launches, costs only the bytes that it touches. */
/* It has a nested function. */
/* { dg-do run } */
/* { dg-skip-oclgrind "it does not follow queues on several threads" } */
/* { dg-additional-options "-fopenmp -g -fchecking" } */
/* { dg-max-bytes 66000 } */
#include "steps.h"

#include <assert.h>
#include <complex.h>
#include <errno.h>
#include <math.h>
#include <omp.h>
#include <stdarg.h>

enum { SIDE = 20 };

static _Thread_local unsigned history[STEPS];

static void clear_column(int side, unsigned grid[side][side], int column)
{
    for (int row = 0; row < side; row++)
        grid[row][column] = 0;
}

static unsigned sum_at(const unsigned *a, int count, ...)
{
    va_list places;
    va_start(places, count);
    unsigned sum = a[va_arg(places, int)];
    if (count > 1)
        sum += a[va_arg(places, int)];
    va_end(places);
    return sum;
}

static __attribute__((pure, noinline)) unsigned peek(const unsigned *a, int where)
{
    return a[where];
}

static inline __attribute__((always_inline)) void poke(unsigned *a, int where)
{
    a[where]++;
}

static int is_even(unsigned *a, int depth);

static int is_odd(unsigned *a, int depth)
{
    advance(a, a, N);
    return depth > 0 && is_even(a, depth - 1);
}

static int is_even(unsigned *a, int depth)
{
    poke(a, depth);
    return depth == 0 || is_odd(a, depth - 1);
}

static void run(unsigned *a)
{
    int step = 0;
    void record(void)
    {
        history[step] = a[step];
    }
    do {
        assert(is_even(a, 4));
        switch (step % 4) {
        case 0:
            clear_column(SIDE, (unsigned(*)[SIDE])a, step);
            continue;
        case 1:
            a[30] = sum_at(a, 2, 5, 700) + peek(a, 900);
            /* fall through */
        case 2:
            record();
            break;
        default:
            errno = 0;
            frexp(cabs(a[3] % 50 + 2 * I), (int *)&a[40]);
            a[41] = errno + (omp_get_thread_num() > 1) + (omp_get_wtime() < 0);
        }
    } while (++step < STEPS);
}

int main(void)
{
    unsigned *arrays[] = {new_array(), new_array()};
#pragma omp parallel for num_threads(2)
    for (int i = 0; i < 2; i++) {
        run(arrays[i]);
        arrays[i][0] += history[1] + history[6];
    }
    for (int i = 0; i < 2; i++) {
        print_hash("a", arrays[i], N);
        free(arrays[i]);
    }
}
