/* What a workload's data.c gives the harness, and the arrays that it gets in return. */
#ifndef ACCEL_BENCH_WORKLOAD_H
#define ACCEL_BENCH_WORKLOAD_H

#include "testsuite/bench/harness/random.h"

#include <stdbool.h>
#include <stddef.h>

/* Makes the inputs and outputs: at full size, or at small sizes that divide by nothing. */
void workload_set_up(bool full_size);

/* Calls the implementation once, passing each array through placed(). */
void workload_call(void);

enum element { ELEMENT_INT, ELEMENT_FLOAT, ELEMENT_DOUBLE };

/* An array that the implementation writes, and what it must hold afterwards. */
struct output {
    const char *name;
    enum element element;
    long count;
    double (*expected)(long index); /* NAN for an element that must be left alone */
    double tolerance;               /* relative above 1 and absolute below */
    double wrong_share;             /* of the elements compared, how many may differ */
    unsigned sample_shift;          /* at full size, compare one element in 2^sample_shift */
};

/* Arrays last until the program ends, and the harness moves them to where the loop runs. */
void *new_output(struct output output);
void *new_input(long count, size_t element_size);

/* New inputs, uniform between `low` and `high` and the same on every run. */
float *random_floats(long count, double low, double high);
double *random_doubles(long count, double low, double high);

/* The address at which the implementation sees an array. The first use copies it there. */
void *placed(const void *host);

#endif
