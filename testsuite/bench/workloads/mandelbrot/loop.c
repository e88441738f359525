/* The steps that each point of [-2, 1] x [-1.5, 1.5] takes to escape. */
#include "testsuite/bench/workloads/loops.h"

void mandelbrot(int n, int *steps)
{
    double pixel = 3.0 / n;
#pragma omp parallel for schedule(dynamic)
#pragma acc parallel loop gang vector collapse(2) vector_length(128) deviceptr(steps)
#pragma accel parallel
    for (int row = 0; row < n; row++)
        for (int column = 0; column < n; column++) {
            double cx = -2 + column * pixel;
            double cy = -1.5 + row * pixel;
            double x = 0;
            double y = 0;
            int step = 0;
            while (step < MANDELBROT_STEPS && x * x + y * y <= 4) {
                double next_x = x * x - y * y + cx;
                y = 2 * x * y + cy;
                x = next_x;
                step++;
            }
            steps[row * n + column] = step;
        }
}
