/* Where a group shares out a loop, each thread has its own of a routine's local arrays. */
/* { dg-do run } */
/* { dg-additional-sources "own-arrays-aux.c" } */
/* { dg-launches 1 "barrier" } */
#include "../show.h"

#pragma accel routine
double sum_of_shuffle(double start, int count);

enum { ROWS = 8, N = 400 };
static double cells[ROWS * N];
static volatile int term_count = 5;

int main(void)
{
    FILL(cells, 1);
    int terms = term_count;
#pragma accel parallel
    for (int i = 0; i < ROWS; i++) {
        double total = 0;
        for (int j = 0; j < N; j++)
            total += sum_of_shuffle(cells[i * N + j], terms);
        for (int j = 0; j < N; j++)
            cells[i * N + j] += total;
    }
    SHOW(cells);
}
