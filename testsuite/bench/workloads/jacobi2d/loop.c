/* One sweep of a five-point stencil over the inside of a square grid. */
#include "testsuite/bench/workloads/loops.h"

void jacobi2d(int n, const double *in, double *out)
{
#pragma omp parallel for
#pragma acc parallel loop gang vector collapse(2) vector_length(128) deviceptr(in, out)
#pragma accel parallel
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++)
            out[i * n + j] = 0.2 * (in[i * n + j] + in[i * n + j - 1] + in[i * n + j + 1] +
                                    in[(i - 1) * n + j] + in[(i + 1) * n + j]);
}
