/* When a parallel run's floating-point result counts as equal to the sequential one. */
#ifndef ACCEL_TOLERANCE_H
#define ACCEL_TOLERANCE_H

#include "codegen/air/air.h"

struct tolerance {
    double share; /* of the larger number, or of `scale` if that is larger still */
    double scale; /* the size of the numbers that may have cancelled on the way */
};

/* The share for values that a function calculates in the same order, but may fuse. */
double tolerance_for_fusing(const struct air_function *function);
/* The further share for `terms` numbers of a type that are added or multiplied in another order. */
double tolerance_for_reordering(enum air_type type, double terms);

/* All NaNs are alike. */
bool tolerance_accepts(struct tolerance tolerance, double one, double other);

#endif
