/* What the harness does to a workload's outputs around each call. */
#ifndef ACCEL_BENCH_ARRAYS_H
#define ACCEL_BENCH_ARRAYS_H

#include "testsuite/bench/harness/workload.h"

/* Every byte of an output before a call: a NaN in floats, and -1 in integers. */
enum { POISON = 0xff };

void poison_outputs(void);

/* Fetches and checks every output. `round` chooses the sample, if `may_sample` allows one. */
void check_outputs(bool may_sample, int round);

/* Ends the program with the first wrong element unless `values` is what `output` expects. */
void check_values(const struct output *output, const void *values, bool may_sample, int round);

#endif
