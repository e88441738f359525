/* jacobi in CUDA. The grid is pinned, and crosses once each way; the spare grid is copied from it
   on the device. Each step is one kernel, and returns 8 bytes. */
#include "testsuite/bench/programs/copies.cuh"
#include "testsuite/bench/programs/jacobi/problem.h"

#include <math.h>
#include <utility>

constexpr int ROWS_PER_THREAD = 8;

/* Doubles that are not negative are ordered as their bits are. */
__device__ void raise_maximum(double *maximum, double value)
{
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value = fmax(value, __shfl_down_sync(~0U, value, distance));
    if (threadIdx.x % WARP == 0 && value > *maximum)
        atomicMax((long long *)maximum, __double_as_longlong(value));
}

/* A thread walks down a few rows of one column. Warps include the border, to stay aligned. */
__global__ void sweep(int n, const double *__restrict__ grid, double *__restrict__ next,
                      double *change)
{
    int j = thread_x(), top = 1 + blockIdx.y * ROWS_PER_THREAD;
    double largest = 0;
#pragma unroll
    for (int i = top; i < top + ROWS_PER_THREAD; i++)
        if (i < n - 1 && j >= 1 && j < n - 1) {
            int at = i * n + j;
            double value = 0.25 * (grid[at - 1] + grid[at + 1] + grid[at - n] + grid[at + n]);
            next[at] = value;
            largest = fmax(largest, fabs(value - grid[at]));
        }
    raise_maximum(change, largest);
}

/* Returns the number of steps. */
static int relax(const plate &plate, double *change)
{
    size_t cells = (size_t)plate.n * plate.n;
    double began = seconds();
    pinned pin(plate.grid, cells);
    double *grid = on_device<double>(cells), *spare = on_device<double>(cells);
    double *changes = on_device<double>(plate.most_steps);
    send(grid, plate.grid, cells);
    CHECK(cudaMemcpyAsync(spare, grid, cells * sizeof *grid, cudaMemcpyDeviceToDevice));
    CHECK(cudaMemsetAsync(changes, 0, plate.most_steps * sizeof *changes));
    dim3 blocks(blocks_for(plate.n), blocks_for(plate.n - 2, ROWS_PER_THREAD));
    int steps = 0;
    while (*change > tolerance && steps < plate.most_steps) {
        sweep<<<blocks, BLOCK>>>(plate.n, grid, spare, &changes[steps]);
        fetch(change, &changes[steps], 1);
        std::swap(grid, spare);
        show_progress(++steps, *change, began);
    }
    fetch(plate.grid, grid, cells);
    return steps;
}

int main(int argc, char **argv)
{
    plate plate = new_plate(is_full_size(argc, argv));
    begin_work();
    double change = INFINITY;
    int steps = relax(plate, &change);
    free(plate.spare);
    end_work();
    print_results(&plate, steps, change);
    free(plate.grid);
}
