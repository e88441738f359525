#include "libgomp-offload/compiled.h"

#include "libgomp-offload/thread.h"
#include "libgomp-offload/host.h"

#undef NDEBUG
#include <assert.h>

void accel_assert_fail(const char *assertion, const char *file, unsigned line, const char *function)
{
    host_await_earlier_chunks();
    __assert_fail(assertion, file, line, function);
}

int accel_is_concurrent(void)
{
    return this_thread.runs_chunks;
}
