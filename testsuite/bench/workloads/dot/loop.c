/* The dot product of two vectors. */
#include "testsuite/bench/workloads/loops.h"

double dot(int n, const double *x, const double *y)
{
    double sum = 0;
#pragma omp parallel for reduction(+ : sum)
#pragma acc parallel loop gang worker vector num_gangs(256) num_workers(32) reduction(+ : sum) deviceptr(x, y)
#pragma accel parallel
    for (int i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}
