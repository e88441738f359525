#include "libgomp-offload/chunks.h"

#include "libgomp-offload/thread.h"
#include "libgomp-offload/libgomp.h"
#include "libgomp-offload/process.h"
#include "libgomp-offload/support.h"

#include <string.h>

static void do_nothing(void *data)
{
    (void)data;
}

/* Each caller has threads of its own. libgomp ends those that a smaller team leaves out, so always
   ask for them all. */
void chunks_run_team(void (*work)(void *), void *data)
{
    if (!this_thread.has_team && !omp_in_parallel()) {
        sigset_t signals = process_block_signals();
        GOMP_parallel(do_nothing, NULL, 0, 0);
        process_restore_signals(&signals);
        this_thread.has_team = true;
    }
    GOMP_parallel(work, data, 0, 0);
}

uint64_t chunks_time_empty_team(void)
{
    uint64_t began = now_ns();
    chunks_run_team(do_nothing, NULL);
    return now_ns() - began;
}

/* Setting them is slow, and seldom needed. */
static void change_modes(femode_t from, femode_t to)
{
    if (memcmp(&from, &to, sizeof to) != 0)
        fesetmode(&to);
}

void chunks_enter(femode_t modes, struct chunks_return *own)
{
    own->thread = &this_thread;
    own->modes = (femode_t){0};
    fegetmode(&own->modes);
    change_modes(own->modes, modes);
    own->hold = own->thread->residence.hold;
    own->thread->residence.hold = (struct accel_hold){0};
    own->thread->runs_chunks = true;
}

void chunks_leave(femode_t modes, const struct chunks_return *own)
{
    own->thread->residence.hold = own->hold;
    own->thread->runs_chunks = false;
    change_modes(modes, own->modes);
}
