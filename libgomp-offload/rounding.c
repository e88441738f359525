/* Reads the control register where there is one: C has no word for flushing denormals, and on x86
   fegetround looks at the x87 unit alone. */
#include "libgomp-offload/rounding.h"

#include <fenv.h>
#include <stddef.h>

#if defined(__SSE__)
#define CONTROL_REGISTER __builtin_ia32_stmxcsr()
enum { ROUNDING_BITS = 0x6000, FLUSHING_BITS = 0x8040 };
#elif defined(__aarch64__)
#define CONTROL_REGISTER __builtin_aarch64_get_fpcr()
enum { ROUNDING_BITS = 3 << 22, FLUSHING_BITS = 1 << 24 };
#else
#define CONTROL_REGISTER 0
enum { ROUNDING_BITS, FLUSHING_BITS = 0 };
#endif

const char *rounding_find_change(bool may_flush)
{
    unsigned control = CONTROL_REGISTER;
    if (fegetround() != FE_TONEAREST || (control & ROUNDING_BITS))
        return "a rounding mode other than to nearest";
    return !may_flush && (control & FLUSHING_BITS) ? "flushing denormals to zero" : NULL;
}
