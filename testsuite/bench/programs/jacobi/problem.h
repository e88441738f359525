/* The host code that both versions of jacobi share: a square plate whose border is held fixed. */
#ifndef ACCEL_BENCH_JACOBI_PROBLEM_H
#define ACCEL_BENCH_JACOBI_PROBLEM_H

#include "testsuite/bench/programs/common.h"

/* It is not met within the steps allowed, but only the test at each step can show that. */
static const double tolerance = 1e-6;

struct plate {
    int n, most_steps;
    double *grid;
    double *spare; /* has only its border filled */
};

static inline struct plate new_plate(bool full_size)
{
    int n = full_size ? 8192 : 301;
    struct plate plate = {n, full_size ? 500 : 60, (double *)allocate(n * n, sizeof(double)),
                          (double *)allocate(n * n, sizeof(double))};
    for (int i = 0; i < n * n; i++)
        plate.grid[i] = noise(i);
    for (int i = 0; i < n; i++) {
        plate.grid[i] = plate.spare[i] = 3;
        plate.grid[(n - 1) * n + i] = plate.spare[(n - 1) * n + i] = 1;
    }
    for (int i = 1; i < n - 1; i++) {
        plate.grid[i * n] = plate.spare[i * n] = 2;
        plate.grid[i * n + n - 1] = plate.spare[i * n + n - 1] = 1;
    }
    return plate;
}

static inline void show_progress(int step, double change, double began)
{
    if (step % 50 == 0)
        fprintf(stderr, "step %d: change %.3e after %.3f s\n", step, change, seconds() - began);
}

static inline void print_results(const struct plate *plate, int steps, double change)
{
    printf("steps %d\nchange %.12e\nchecksum %.12e\n", steps, change,
           checksum((long)plate->n * plate->n, plate->grid));
}

#endif
