/* C's complex `*` and `/`, and the functions of <complex.h> that give a complex number. */
#ifndef ACCEL_MATH_COMPLEX_FUNCTIONS_H
#define ACCEL_MATH_COMPLEX_FUNCTIONS_H

#include "codegen/math/functions.h"

enum complex_function {
#define COMPLEX_FUNCTION(name, shape) COMPLEX_##name,
#include "codegen/math/complex-functions.def"
#undef COMPLEX_FUNCTION
    COMPLEX_FUNCTION_COUNT
};

extern const struct math_function_info complex_functions[COMPLEX_FUNCTION_COUNT];

/* Two for each argument: its real part, then its imaginary part. */
unsigned complex_operand_count(enum complex_function function);

/* One part of what the host gives at `type`. There is room for four operands. */
double complex_evaluate(enum complex_function function, bool is_imaginary, enum air_type type,
                        const double *operands);

/* As math_bodies, from complex-loops.c. These hold `math` operations. */
extern const char *const complex_bodies[2][COMPLEX_FUNCTION_COUNT];

#endif
