/* What every thread does around the chunks of a loop, however they are handed out. */
#ifndef ACCEL_CHUNKS_H
#define ACCEL_CHUNKS_H

#include "codegen/plan/plan.h"
#include "libgomp-offload/abi-hold.h"

#include <fenv.h>
#include <sys/param.h>

/* Where `iterations` are cut into `count` chunks of nearly one length. `chunk` may be `count`. */
static inline uint64_t chunks_find_start(uint64_t iterations, unsigned count, unsigned chunk)
{
    return iterations / count * chunk + MIN(chunk, iterations % count);
}

static inline void chunks_set_counters(const struct plan_counter *counters, unsigned count,
                                       uint64_t iteration, uint64_t *slots)
{
    for (unsigned i = 0; i < count; i++)
        slots[counters[i].slot] = counters[i].first + counters[i].step * iteration;
}

/* Has each of libgomp's threads call `work`. */
void chunks_run_team(void (*work)(void *), void *data);
/* The nanoseconds that this takes with no work. */
uint64_t chunks_time_empty_team(void);

struct chunks_return {
    struct thread_state *thread;
    femode_t modes;
    struct accel_hold hold;
};

/* Gives the thread the caller's floating-point modes, since it would keep those that it was started
   with. It also hides the thread's hold from any instrumented code that a chunk may call. */
void chunks_enter(femode_t modes, struct chunks_return *own);
void chunks_leave(femode_t modes, const struct chunks_return *own);

#endif
