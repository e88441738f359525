/* ACCEL_PROFILE: totals for each loop and device, written when the program ends. Thread-safe. */
#ifndef ACCEL_PROFILE_H
#define ACCEL_PROFILE_H

#include "libgomp-offload/loop.h"

/* What one launch cost. */
struct costs {
    uint64_t kernel_ns, compile_ns;
};

/* Counts a launch. `device` must last; `fallback` is the cause, or null. */
void profile_record(struct loop *loop, const char *device, const char *fallback,
                    const struct costs *costs);

void profile_count_bytes(bool to_device, uint64_t bytes);
void profile_count_transfer_time(uint64_t ns);

/* Times a launch that its caller runs, and that has been counted under "seq" at no cost. */
void profile_start_inline(struct loop *loop);
void profile_stop_inline(struct loop *loop);

#endif
