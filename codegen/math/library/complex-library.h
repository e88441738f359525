/* accel's own complex arithmetic and <complex.h>: portable_cexp and so on. No device has these.
   What library.h says of itself holds here too. */
#ifndef ACCEL_MATH_COMPLEX_LIBRARY_H
#define ACCEL_MATH_COMPLEX_LIBRARY_H

#include "codegen/math/library/complex-arcs.h"
#include "codegen/math/library/complex-arithmetic.h"
#include "codegen/math/library/complex-exponential.h"
#include "codegen/math/library/complex-logarithm.h"

#endif
