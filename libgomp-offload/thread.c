#include "libgomp-offload/thread.h"

#include <stddef.h>

_Thread_local struct thread_state this_thread;

_Static_assert(offsetof(struct thread_state, residence.hold) == 0, "accel_hold is elsewhere");
extern _Thread_local struct accel_hold accel_hold __attribute__((alias("this_thread")));
