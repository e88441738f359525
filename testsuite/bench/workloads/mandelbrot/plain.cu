/* mandelbrot with a thread per pixel. */
#include "testsuite/bench/harness/cuda.cuh"

__global__ void mandelbrot_kernel(int n, double pixel, int *__restrict__ steps)
{
    int row = thread_y(), column = thread_x();
    if (row >= n || column >= n)
        return;
    double cx = -2 + column * pixel, cy = -1.5 + row * pixel, x = 0, y = 0;
    int step = 0;
    for (; step < MANDELBROT_STEPS && x * x + y * y <= 4; step++) {
        double next_x = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next_x;
    }
    steps[row * n + column] = step;
}

void mandelbrot(int n, int *steps)
{
    start_timer();
    mandelbrot_kernel<<<tiles_for(n, n), TILE>>>(n, 3.0 / n, steps);
    stop_timer();
}
