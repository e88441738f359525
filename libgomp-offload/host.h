/* Running a launch on libgomp's threads. */
#ifndef ACCEL_HOST_H
#define ACCEL_HOST_H

#include "codegen/plan/plan.h"
#include "libgomp-offload/abi.h"

/* Whether the stack of each thread that would run a chunk has room for its variables. */
bool host_has_room(const struct accel_loop *descriptor, const struct plan *plan);

/* For a plan whose outer level is independent and has iterations. Afterwards, memory and the
   reductions' slots hold the results. `ns` is about how long one thread would take. With
   `is_alone`, the calling thread runs all the chunks, which gives the same bits. Returns the
   brief that it made, or null. */
const struct brief *host_run(const struct accel_loop *descriptor, const struct plan *plan,
                             uint64_t *slots, double ns, bool is_alone);

/* Runs `count` iterations from number `first` on the calling thread. Reductions go on from the
   values in their slots. */
void host_run_in_order(const struct accel_loop *descriptor, const struct plan *plan, uint64_t first,
                       uint64_t count, uint64_t *slots);

unsigned host_thread_count(void);

/* Returns once every chunk before the caller's has ended, and at once outside a chunk. */
void host_await_earlier_chunks(void);

#endif
