/* A marked loop around each function of the library. Its dump is the function's body as AIR. */
#include "codegen/math/functions.h"
#include "codegen/math/library/library.h"

#pragma GCC diagnostic ignored "-Wunknown-pragmas" /* for the linters, which lack the plugin */

enum { COUNT = 1024 };

real first[COUNT], second[COUNT], results[COUNT];

#define PRAGMA(text) _Pragma(#text)
#define MATH_FUNCTION(function, shape)                                                             \
    void apply_##function(void)                                                                    \
    {                                                                                              \
        PRAGMA(accel parallel name(function))                                                      \
        for (int i = 0; i < COUNT; i++)                                                            \
            results[i] = MATH_CALL_##shape(portable_##function, first[i], second[i]);              \
    }
#include "codegen/math/functions.def"
