/* Batches one after another, in the thread's own residence. What each needs whole stays on the
   device, and so do the last one's arrays. */
#ifndef ACCEL_SEQUENCE_H
#define ACCEL_SEQUENCE_H

#include "libgomp-offload/batch/progress.h"

/* Runs a tile in batches of at most `room` bytes, or less if the device turns out to be short of
   that. Stops at the first that is not done. */
enum offload_outcome sequence_run(struct progress *progress, const struct tile *tile,
                                  uint64_t room);

/* Runs all of a part on the calling thread, whose memory is ready for it. Of the slots, only the
   reductions change. */
void sequence_run_on_host(const struct accel_loop *descriptor, const struct plan *part,
                          uint64_t *slots);

#endif
