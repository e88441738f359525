/* Data and reference for histogram. */
#include "testsuite/bench/harness/workload.h"
#include "testsuite/bench/workloads/loops.h"

static int n;
static unsigned char *bytes;
static int *bins;
static long counts[BINS];

static double expected(long bin)
{
    return (double)counts[bin];
}

void workload_set_up(bool full_size)
{
    n = full_size ? 1 << 28 : 100003;
    bytes = new_input(n, sizeof *bytes);
#pragma omp parallel for reduction(+ : counts)
    for (int i = 0; i < n; i++) {
        bytes[i] = random_bits(0, i) % BINS;
        counts[bytes[i]]++;
    }
    bins = new_output((struct output){"bins", ELEMENT_INT, BINS, expected, .tolerance = 0});
}

void workload_call(void)
{
    histogram(n, placed(bytes), placed(bins));
}
