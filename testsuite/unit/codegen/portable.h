/* The math library as plain C, at each type. */
#ifndef ACCEL_TEST_PORTABLE_H
#define ACCEL_TEST_PORTABLE_H

#include "codegen/math/functions.h"

double portable_float(enum math_function function, double x, double y);
double portable_double(enum math_function function, double x, double y);

#endif
