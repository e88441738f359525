/* The quickest way to run a launch on host threads: one chunk each, and nothing to merge. */
#ifndef ACCEL_BRIEF_H
#define ACCEL_BRIEF_H

#include "codegen/plan/plan.h"
#include "libgomp-offload/abi.h"

enum { BRIEF_MOST_SLOTS = 128 };

/* For a launch whose chunks leave nothing but their stores. A chunk has `chunk_slots` slots, of
   which those after the loop's own are 0. `is_alone` is as for host_run. */
void brief_run(const struct accel_loop *descriptor, const struct plan *plan, const uint64_t *slots,
               unsigned chunk_slots, unsigned shares, bool is_alone);

#endif
