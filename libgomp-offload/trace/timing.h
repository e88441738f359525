/* When work really ran on a device, for the profile and the trace. Nothing waits for it: the times
   are collected later. A timing that fails is lost, and the work goes on. Thread-safe. */
#ifndef ACCEL_TIMING_H
#define ACCEL_TIMING_H

#include "libgomp-offload/profile.h"
#include "libgomp-offload/trace/trace.h"
#include "libgomp-offload/transfer/transfer.h"

/* Times what the channel's queue is given from now on. Call timing_stop_* or timing_cancel before
   the queue is waited for. The result may be null, with which they do nothing. */
struct timing *timing_start(const struct channel *channel);
struct timing *timing_start_if_traced(const struct channel *channel);

/* It was a kernel, which has an account. */
void timing_stop_kernel(struct timing *timing, const struct driver_launch *launch);
/* It was a replay of kernels with these accounts. There are none while tracing. */
void timing_stop_replay(struct timing *timing, struct profile_entry *const *accounts, size_t count);
/* It was for the trace alone. The span needs no times and no device. */
void timing_stop_span(struct timing *timing, const struct span *span);
/* It could not be started. */
void timing_cancel(struct timing *timing);

/* Reports all that has finished. Call it after each wait, since at exit it is too late to ask a
   driver. */
void timing_collect(void);

#endif
