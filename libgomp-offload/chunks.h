/* What every thread does around the chunks of a loop, however they are handed out. */
#ifndef ACCEL_CHUNKS_H
#define ACCEL_CHUNKS_H

#include "codegen/plan/plan.h"

#include <fenv.h>

/* Where `iterations` are cut into `count` chunks of nearly one length. `chunk` may be `count`. */
uint64_t chunks_find_start(uint64_t iterations, unsigned count, unsigned chunk);
void chunks_set_counters(const struct plan_counter *counters, unsigned count, uint64_t iteration,
                         uint64_t *slots);

/* Has each of libgomp's threads call `work`. */
void chunks_run_team(void (*work)(void *), void *data);

/* Gives the thread the caller's floating-point modes, since it would keep those that it was started
   with. Returns its own, for chunks_leave. */
femode_t chunks_enter(femode_t modes);
void chunks_leave(femode_t modes, femode_t own_modes);

#endif
