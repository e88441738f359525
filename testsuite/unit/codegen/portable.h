/* The math library as plain C, at each type. */
#ifndef ACCEL_TEST_PORTABLE_H
#define ACCEL_TEST_PORTABLE_H

#include "codegen/math/complex-functions.h"

double portable_float(enum math_function function, double x, double y);
double portable_double(enum math_function function, double x, double y);

/* There is room for four operands. */
double _Complex portable_complex_float(enum complex_function function, const double *operands);
double _Complex portable_complex_double(enum complex_function function, const double *operands);

#endif
