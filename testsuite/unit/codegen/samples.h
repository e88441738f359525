/* Arguments for measuring the errors of the math library. */
#ifndef ACCEL_TEST_SAMPLES_H
#define ACCEL_TEST_SAMPLES_H

#include "codegen/air/air.h"

/* Special numbers, each with both signs. Zeros, infinities and NaNs come first. */
extern const unsigned edge_count;
double edge(unsigned index);

/* Seeds drand48, and returns how many random arguments to try: MATH_SAMPLES, if that is set. */
long start_sampling(long seed);
double sample_between(double low, double high);
/* Any bits, everyday sizes, and the places where results cancel. */
double random_argument(enum air_type type);

double rounded(enum air_type type, double number);
/* Equal, with equal signs, or both NaN. */
bool is_same(double one, double other);

#endif
