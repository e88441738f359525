/* Counts how often each byte occurs. */
#include "testsuite/bench/workloads/loops.h"

void histogram(int n, const unsigned char *bytes, int *bins)
{
    for (int bin = 0; bin < BINS; bin++)
        bins[bin] = 0;
#pragma omp parallel for reduction(+ : bins[:BINS])
#pragma accel parallel
    for (int i = 0; i < n; i++)
        bins[bytes[i]]++;
}
