/* Noticing floating-point modes. */
#include "libgomp-offload/rounding.h"
#include "testsuite/unit/unit.h"

#include <fenv.h>

UNIT_TEST(a_rounding_mode_is_noticed)
{
    CU_ASSERT_PTR_NULL(rounding_find_change(false));
    fesetround(FE_UPWARD);
    CU_ASSERT_PTR_NOT_NULL(rounding_find_change(false));
}

#ifdef __SSE__
UNIT_TEST(flushing_is_noticed)
{
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8000);
    CU_ASSERT_PTR_NULL(rounding_find_change(true));
    CU_ASSERT_PTR_NOT_NULL(rounding_find_change(false));
}
#endif
