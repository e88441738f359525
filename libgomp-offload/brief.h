/* The quickest way to run a launch on host threads: one chunk each, and nothing to merge. */
#ifndef ACCEL_BRIEF_H
#define ACCEL_BRIEF_H

#include "codegen/plan/plan.h"
#include "libgomp-offload/abi.h"

#include <fenv.h>
#include <stdalign.h>

enum { BRIEF_MOST_SLOTS = 128, BRIEF_MOST_COUNTERS = 8 };

struct brief_heading {
    accel_chunk *chunk;
    uint64_t iterations;
    unsigned counter_count, share_count, slot_count, chunk_slots;
    femode_t modes;
};

/* All that the threads read. Processors fetch cache lines in pairs, so it shares no pair. */
struct brief {
    alignas(128) struct brief_heading heading;
    struct plan_counter counters[BRIEF_MOST_COUNTERS];
    uint64_t slots[BRIEF_MOST_SLOTS];
};

/* For a launch whose chunks leave nothing but their stores. A chunk has `chunk_slots` slots, of
   which those after the loop's own are 0. The brief lasts until the thread makes another. */
const struct brief *brief_make(const struct accel_loop *descriptor, const struct plan *plan,
                               const uint64_t *slots, unsigned chunk_slots, unsigned shares);
void brief_copy(struct brief *to, const struct brief *from);

/* Whether it has these slots, and the thread's floating-point modes. */
bool brief_is_for(const struct brief *brief, const uint64_t *slots);

/* `is_alone` is as for host_run. */
void brief_run(const struct brief *brief, bool is_alone);

#endif
