/* For the plugin that compiles the bodies. Only the AIR that it dumps is kept, but it writes PTX
   too, for which each real function that a complex one calls needs some body. */
#include "codegen/math/complex-functions.h"

#define IDENTITY(type, bytes)                                                                      \
    "air 1\n function \"identity\" {\n b0:\n"                                                      \
    "%first: ptr = param \"first\"\n %results: ptr = param #1 \"results\"\n"                       \
    "%loop = loop i64 1 {\n b1(%index: i64):\n"                                                    \
    "%x: " type " = load %first, i64 0 #" bytes "\n store %results, i64 0, %x #" bytes "\n"        \
    "next\n }\n return\n }\n"

const char *const math_bodies[2][MATH_FUNCTION_COUNT] = {{
#define MATH_FUNCTION(name, shape) IDENTITY("f32", "4"),
#include "codegen/math/functions.def"
#undef MATH_FUNCTION
                                                         },
                                                         {
#define MATH_FUNCTION(name, shape) IDENTITY("f64", "8"),
#include "codegen/math/functions.def"
                                                         }};

const char *const complex_bodies[2][COMPLEX_FUNCTION_COUNT] = {{NULL}};
