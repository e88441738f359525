/* cg in CUDA, with a kernel for each loop of the C. The matrix and the right-hand side go in once
   and the solution returns once, each pinned for its copy. The other vectors exist only on the
   device, and each dot product returns 8 bytes. */
#include "testsuite/bench/programs/cg/problem.h"
#include "testsuite/bench/programs/copies.cuh"

/* A thread per row: seven entries are too few to share out. */
__global__ void multiply_kernel(matrix a, const double *__restrict__ x, double *__restrict__ y)
{
    int i = thread_x();
    if (i >= a.rows)
        return;
    double sum = 0;
    for (int k = a.row_start[i]; k < a.row_start[i + 1]; k++)
        sum += a.value[k] * x[a.column[k]];
    y[i] = sum;
}

__global__ void dot_kernel(int n, const double *x, const double *y, double *total)
{
    __shared__ double sums[BLOCK / WARP];
    double sum = 0;
    for (int i = thread_x(); i < n; i += gridDim.x * BLOCK)
        sum += x[i] * y[i];
    sum = warp_sum(sum);
    if (threadIdx.x % WARP == 0)
        sums[threadIdx.x / WARP] = sum;
    __syncthreads();
    if (threadIdx.x >= WARP)
        return;
    sum = warp_sum(threadIdx.x < BLOCK / WARP ? sums[threadIdx.x] : 0);
    if (threadIdx.x == 0)
        atomicAdd(total, sum);
}

__global__ void combine_kernel(int n, double alpha, const double *x, double beta, double *y)
{
    int i = thread_x();
    if (i < n)
        y[i] = alpha * x[i] + beta * y[i];
}

static double inner_product(int n, const double *x, const double *y)
{
    static int blocks = resident_blocks();
    static double *total = on_device<double>(1);
    CHECK(cudaMemsetAsync(total, 0, sizeof *total));
    dot_kernel<<<blocks, BLOCK>>>(n, x, y, total);
    double sum;
    fetch(&sum, total, 1);
    return sum;
}

static void combine(int n, double alpha, const double *x, double beta, double *y)
{
    combine_kernel<<<blocks_for(n), BLOCK>>>(n, alpha, x, beta, y);
}

template <typename T> static T *copy_to_device(T *host, size_t count)
{
    pinned pin(host, count);
    T *device = on_device<T>(count);
    send(device, host, count);
    CHECK(cudaDeviceSynchronize());
    return device;
}

static int solve(const matrix &host, double *b, double *solution)
{
    int n = host.rows, entries = host.row_start[n], iterations = 0;
    double began = seconds();
    matrix a = {n, copy_to_device(host.row_start, n + 1), copy_to_device(host.column, entries),
                copy_to_device(host.value, entries)};
    double *r = copy_to_device(b, n);
    double *x = on_device<double>(n), *p = on_device<double>(n), *q = on_device<double>(n);
    double rho = inner_product(n, r, r), goal = tolerance * tolerance * rho;
    CHECK(cudaMemsetAsync(x, 0, n * sizeof *x));
    CHECK(cudaMemcpyAsync(p, r, n * sizeof *p, cudaMemcpyDeviceToDevice));
    while (rho > goal && iterations < MOST_ITERATIONS) {
        multiply_kernel<<<blocks_for(n), BLOCK>>>(a, p, q);
        double alpha = rho / inner_product(n, p, q), previous_rho = rho;
        combine(n, alpha, p, 1, x);
        combine(n, -alpha, q, 1, r);
        rho = inner_product(n, r, r);
        combine(n, 1, r, rho / previous_rho, p);
        show_progress(++iterations, rho, began);
    }
    pinned pin(solution, n);
    fetch(solution, x, n);
    return iterations;
}

int main(int argc, char **argv)
{
    matrix a = new_matrix(is_full_size(argc, argv));
    double *b = new_right_side(a.rows), *x = (double *)allocate(a.rows, sizeof *x);
    begin_work();
    int iterations = solve(a, b, x);
    end_work();
    print_results(a.rows, x, iterations);
    free_problem(&a, b, x);
}
