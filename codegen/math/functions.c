#include "codegen/math/functions.h"

#include <math.h>
#include <stdlib.h>

const struct math_function_info math_functions[MATH_FUNCTION_COUNT] = {
#define MATH_FUNCTION(name, shape) {#name, MATH_##shape},
#include "codegen/math/functions.def"
#undef MATH_FUNCTION
};

unsigned math_operand_count(enum math_function function)
{
    return math_functions[function].shape == MATH_UNARY ? 1 : 2;
}

double math_evaluate(enum math_function function, enum air_type type, double x, double y)
{
    switch (function) {
#define MATH_FUNCTION(name, shape)                                                                 \
    case MATH_##name:                                                                              \
        return type == AIR_F32 ? MATH_CALL_##shape(name##f, (float)x, (float)y)                    \
                               : MATH_CALL_##shape(name, x, y);
#include "codegen/math/functions.def"
#undef MATH_FUNCTION
    default:
        abort();
    }
}
