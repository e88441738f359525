/* For the plugin that compiles the bodies, which call no function that needs one. */
#include "codegen/math/functions.h"

const char *const math_bodies[2][MATH_FUNCTION_COUNT] = {{NULL}};
