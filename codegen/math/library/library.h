/* accel's own <math.h>, for devices that have none: portable_exp and so on, at the type that real.h
   chooses. It is all headers because the plugin reads only callees of the same file. It has no
   tables, so that it needs no memory, and must be compiled with -ffp-contract=off. */
#ifndef ACCEL_MATH_LIBRARY_H
#define ACCEL_MATH_LIBRARY_H

#include "codegen/math/library/arcs.h"
#include "codegen/math/library/exact.h"
#include "codegen/math/library/exponential.h"
#include "codegen/math/library/hyperbolic.h"
#include "codegen/math/library/logarithm.h"
#include "codegen/math/library/power.h"
#include "codegen/math/library/special.h"
#include "codegen/math/library/trigonometric.h"

#endif
