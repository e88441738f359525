/* Laplace's equation by Jacobi's method, with a convergence test at each step. */
#include "testsuite/bench/programs/jacobi/problem.h"

#include <math.h>

/* Returns the largest change. */
static double sweep(int n, const double *grid, double *next)
{
    double change = 0;
#pragma omp parallel for reduction(max : change)
#pragma accel parallel
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++) {
            next[i * n + j] = 0.25 * (grid[i * n + j - 1] + grid[i * n + j + 1] +
                                      grid[(i - 1) * n + j] + grid[(i + 1) * n + j]);
            double difference = fabs(next[i * n + j] - grid[i * n + j]);
            if (difference > change)
                change = difference;
        }
    return change;
}

int main(int argc, char **argv)
{
    struct plate plate = new_plate(is_full_size(argc, argv));
    start_stopwatch();
    double began = seconds(), change = INFINITY;
    int steps = 0;
    while (change > tolerance && steps < plate.most_steps) {
        change = sweep(plate.n, plate.grid, plate.spare);
        double *previous = plate.grid;
        plate.grid = plate.spare;
        plate.spare = previous;
        show_progress(++steps, change, began);
    }
    free(plate.spare);
    stop_stopwatch();
    print_results(&plate, steps, change);
    free(plate.grid);
    return EXIT_SUCCESS;
}
