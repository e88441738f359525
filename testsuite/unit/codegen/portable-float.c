/* portable-double.c again, for float. */
#include "testsuite/unit/codegen/portable.h"

#define REAL_IS_FLOAT
#define portable_double portable_float
#define portable_complex_double portable_complex_float
#include "testsuite/unit/codegen/portable-double.c" // NOLINT(bugprone-suspicious-include)
