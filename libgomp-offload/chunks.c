#include "libgomp-offload/chunks.h"

#include "libgomp-offload/thread.h"
#include "libgomp-offload/libgomp.h"
#include "libgomp-offload/process.h"

#include <string.h>
#include <sys/param.h>

uint64_t chunks_find_start(uint64_t iterations, unsigned count, unsigned chunk)
{
    return iterations / count * chunk + MIN(chunk, iterations % count);
}

void chunks_set_counters(const struct plan_counter *counters, unsigned count, uint64_t iteration,
                         uint64_t *slots)
{
    for (unsigned i = 0; i < count; i++)
        slots[counters[i].slot] = counters[i].first + counters[i].step * iteration;
}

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

/* Setting them is slow, and seldom needed. */
static void change_modes(femode_t from, femode_t to)
{
    if (memcmp(&from, &to, sizeof to) != 0)
        fesetmode(&to);
}

femode_t chunks_enter(femode_t modes)
{
    femode_t own_modes = {0};
    fegetmode(&own_modes);
    change_modes(own_modes, modes);
    this_thread.runs_chunks = true;
    return own_modes;
}

void chunks_leave(femode_t modes, femode_t own_modes)
{
    this_thread.runs_chunks = false;
    change_modes(modes, own_modes);
}
