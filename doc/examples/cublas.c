/* A cuBLAS product between two marked loops, with no copy between them. It builds two matrices on
   the GPU, multiplies them there, and compares each element with a formula.

       gcc -O2 $(pkg-config --cflags accel) cublas.c $(pkg-config --libs accel) -lcublas -lm
       ACCEL_PROFILE=- ./a.out

   Add -I and -L for the CUDA toolkit if the compiler does not find it. */
#include <accel.h>
#include <cublas_v2.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 2048 };

/* As cuBLAS wants them, by columns. */
static double a[N][N], b[N][N], c[N][N];

static void fill(void)
{
#pragma accel parallel
    for (int column = 0; column < N; column++)
        for (int row = 0; row < N; row++) {
            a[column][row] = row + column;
            b[column][row] = column + 1;
        }
}

/* On accel's stream, it runs after the loop before and before the loop after, with no waiting. */
static cublasStatus_t multiply(cublasHandle_t handle)
{
    const double one = 1, zero = 0;
    cublasSetStream(handle, accel_stream());
    return cublasDgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, N, N, N, &one, accel_device_pointer(a), N,
                       accel_device_pointer(b), N, &zero, accel_device_pointer(c), N);
}

static double find_largest_error(void)
{
    double largest = 0;
#pragma accel parallel
    for (int column = 0; column < N; column++)
        for (int row = 0; row < N; row++) {
            double exact = (column + 1) * (row + (N - 1) / 2.0) * N;
            largest = fmax(largest, fabs(c[column][row] - exact));
        }
    return largest;
}

int main(void)
{
    cublasHandle_t handle;
    if (accel_set_device("cuda") != 0 || cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS) {
        fputs("This example needs an NVIDIA GPU.\n", stderr);
        return EXIT_FAILURE;
    }
    double error = INFINITY;
#pragma accel data scratch(a, b, c)
    {
        fill();
        if (multiply(handle) == CUBLAS_STATUS_SUCCESS)
            error = find_largest_error();
    }
    cublasDestroy(handle);
    printf("The largest error is %g, on %s.\n", error, accel_last_device());
    return error == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
