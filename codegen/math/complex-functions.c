/* The host's versions of the complex functions, for constants and for launch plans. */
#include "codegen/math/complex-functions.h"

#include <complex.h>
#include <stdlib.h>

#define multiply(z, w) ((z) * (w))
#define multiplyf multiply
#define divide(z, w) ((z) / (w))
#define dividef divide

const struct math_function_info complex_functions[COMPLEX_FUNCTION_COUNT] = {
#define COMPLEX_FUNCTION(name, shape) {#name, MATH_##shape},
#include "codegen/math/complex-functions.def"
#undef COMPLEX_FUNCTION
};

unsigned complex_operand_count(enum complex_function function)
{
    return complex_functions[function].shape == MATH_UNARY ? 2 : 4;
}

static double complex apply(enum complex_function function, enum air_type type, double complex z,
                            double complex w)
{
    switch (function) {
#define COMPLEX_FUNCTION(name, shape)                                                              \
    case COMPLEX_##name:                                                                           \
        return type == AIR_F32 ? MATH_CALL_##shape(name##f, (float complex)z, (float complex)w)    \
                               : MATH_CALL_##shape(name, z, w);
#include "codegen/math/complex-functions.def"
#undef COMPLEX_FUNCTION
    default:
        abort();
    }
}

double complex_evaluate(enum complex_function function, bool is_imaginary, enum air_type type,
                        const double *operands)
{
    double complex result = apply(function, type, __builtin_complex(operands[0], operands[1]),
                                  __builtin_complex(operands[2], operands[3]));
    return is_imaginary ? cimag(result) : creal(result);
}
