/* As loops.c, for the complex functions. */
#include "codegen/math/functions.h"
#include "codegen/math/library/complex-library.h"

#pragma GCC diagnostic ignored "-Wunknown-pragmas" /* for the linters, which lack the plugin */

enum { COUNT = 1024 };

real first[COUNT], second[COUNT], third[COUNT], fourth[COUNT];
real results[COUNT], imaginary_results[COUNT];

#define PRAGMA(text) _Pragma(#text)
#define COMPLEX_FUNCTION(function, shape)                                                          \
    void apply_##function(void)                                                                    \
    {                                                                                              \
        PRAGMA(accel parallel name(function))                                                      \
        for (int i = 0; i < COUNT; i++) {                                                          \
            struct point result = MATH_CALL_##shape(                                               \
                portable_##function, point(first[i], second[i]), point(third[i], fourth[i]));      \
            results[i] = result.x;                                                                 \
            imaginary_results[i] = result.y;                                                       \
        }                                                                                          \
    }
#include "codegen/math/complex-functions.def"
