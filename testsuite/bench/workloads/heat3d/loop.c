/* One step of the heat equation, a seven-point stencil, over the inside of a cube. */
#include "testsuite/bench/workloads/loops.h"

void heat3d(int n, const double *in, double *out)
{
#pragma omp parallel for
#pragma acc parallel loop gang vector collapse(3) vector_length(128) deviceptr(in, out)
#pragma accel parallel
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++)
            for (int k = 1; k < n - 1; k++) {
                int at = (i * n + j) * n + k;
                out[at] = 0.4 * in[at] + 0.1 * (in[at - 1] + in[at + 1] + in[at - n] + in[at + n] +
                                                in[at - n * n] + in[at + n * n]);
            }
}
