/* Transposes a square matrix into another. */
#include "testsuite/bench/workloads/loops.h"

void transpose(int n, const float *in, float *out)
{
#pragma omp parallel for
#pragma acc parallel loop gang worker vector tile(32, 8) num_workers(8) deviceptr(in, out)
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            out[i * n + j] = in[j * n + i];
}
