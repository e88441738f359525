/* STREAM's triad: two arrays read and one written. */
#include "testsuite/bench/workloads/loops.h"

void triad(int n, double scale, const double *b, const double *c, double *a)
{
#pragma omp parallel for
#pragma acc parallel loop gang vector vector_length(128) deviceptr(a, b, c)
#pragma accel parallel
    for (int i = 0; i < n; i++)
        a[i] = b[i] + scale * c[i];
}
