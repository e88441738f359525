/* Calls the math library by a function's number. portable-float.c includes this too. */
#include "codegen/math/library/library.h"
#include "testsuite/unit/codegen/portable.h"

double portable_double(enum math_function function, double x, double y)
{
    switch (function) {
#define MATH_FUNCTION(name, shape)                                                                 \
    case MATH_##name:                                                                              \
        return MATH_CALL_##shape(portable_##name, (real)x, (real)y);
#include "codegen/math/functions.def"
    default:
        return NAN;
    }
}

#define REAL_FUNCTION(name) portable_##name
#include "codegen/math/library/complex-library.h"

double _Complex portable_complex_double(enum complex_function function, const double *operands)
{
    struct point z = point((real)operands[0], (real)operands[1]);
    struct point w = point((real)operands[2], (real)operands[3]);
    switch (function) {
#define COMPLEX_FUNCTION(name, shape)                                                              \
    case COMPLEX_##name:                                                                           \
        z = MATH_CALL_##shape(portable_##name, z, w);                                              \
        return __builtin_complex((double)z.x, (double)z.y);
#include "codegen/math/complex-functions.def"
    default:
        return NAN;
    }
}
