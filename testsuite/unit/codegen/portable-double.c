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
