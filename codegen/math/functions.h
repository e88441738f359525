/* The functions of <math.h> that are not a single instruction on a device. */
#ifndef ACCEL_MATH_FUNCTIONS_H
#define ACCEL_MATH_FUNCTIONS_H

#include "codegen/air/air.h"

enum math_function {
#define MATH_FUNCTION(name, shape) MATH_##name,
#include "codegen/math/functions.def"
#undef MATH_FUNCTION
    MATH_FUNCTION_COUNT
};

/* Operands all have the result's type. The second of a scaling is a whole number. */
enum math_shape { MATH_UNARY, MATH_BINARY, MATH_SCALING };

#define MATH_CALL_UNARY(function, x, y) function(x)
#define MATH_CALL_BINARY(function, x, y) function(x, y)
#define MATH_CALL_SCALING(function, x, y) function(x, (int)(y))

struct math_function_info {
    const char *name;
    enum math_shape shape;
};

extern const struct math_function_info math_functions[MATH_FUNCTION_COUNT];

unsigned math_operand_count(enum math_function function);

/* What the host's C library gives at `type`. */
double math_evaluate(enum math_function function, enum air_type type, double x, double y);

/* For float and for double, the AIR text of each function's loop in loops.c. The build makes
   this. */
extern const char *const math_bodies[2][MATH_FUNCTION_COUNT];

#endif
