/* A brief launch that comes again with the same values skips all that led up to its chunks, which
   otherwise takes a tenth as long as waking the threads. Each loop remembers two, so that pointers
   may be swapped. */
#ifndef ACCEL_ENCORE_H
#define ACCEL_ENCORE_H

#include "libgomp-offload/launch.h"

/* For a launch that has just ended on the host, and still has its plan. */
void encore_offer(const struct launch *launch);

/* Returns whether it has run the launch. The loop must go by its own name, nothing but ACCEL_DEVICE
   may choose its device, and no data may be on one. It meets no cancellation point, so if no
   arithmetic traps it needs no PROCESS_VISIT. */
bool encore_run(struct loop *loop, uint64_t *slots, bool keeps);

#endif
