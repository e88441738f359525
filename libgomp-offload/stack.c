/* Measures what is left of a thread's stack. */
#include "libgomp-offload/stack.h"

#include "codegen/schedule/nest.h"

#include <pthread.h>

/* For spilled registers, library calls and signal handlers. */
enum { SPARE_BYTES = 32 << 10 };

/* Kept, since for the first thread the C library finds them by reading /proc. */
static _Thread_local void *lowest;
static _Thread_local size_t size;

static void find_bounds(void)
{
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0)
        return;
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
}

uint64_t stack_needed(const struct accel_loop *descriptor, const struct plan *plan)
{
    return descriptor->local_bytes + (plan->has_reserves ? nest_variable_stack_bytes(plan) : 0);
}

bool stack_has_room(uint64_t bytes)
{
    if (bytes <= STACK_ORDINARY_BYTES)
        return true;
    if (size == 0)
        find_bounds();
    uint64_t left = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)lowest;
    return left <= size && left >= SPARE_BYTES && left - SPARE_BYTES >= bytes;
}
