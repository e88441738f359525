/* What even the smallest launch looks at in its thread. It lies together, since a library finds
   each thread-local variable by a call. */
#ifndef ACCEL_THREAD_H
#define ACCEL_THREAD_H

#include "libgomp-offload/residence/residence.h"

struct thread_state {
    struct residence residence;    /* first, so that its hold is accel_hold */
    bool runs_chunks;              /* it is between chunks_enter and chunks_leave */
    bool has_team;                 /* libgomp has started threads for it */
    unsigned inline_depth;         /* how many loops with AIR have yet to call accel_inline_done */
    uintptr_t inline_caller;       /* SCOPE_CALLER for the outermost of those */
    struct scope *innermost_scope; /* null outside graphs */
    const char *last_device;
    char device_clause[512]; /* as given to accel_set_device, or empty */
};

extern _Thread_local struct thread_state this_thread __attribute__((visibility("hidden")));

#endif
