/* ACCEL_PROFILE: totals for each loop and device, written when the program ends. Thread-safe. */
#ifndef ACCEL_PROFILE_H
#define ACCEL_PROFILE_H

#include "libgomp-offload/loop.h"

/* What one launch cost. */
struct costs {
    uint64_t kernel_ns, compile_ns;
};

/* Whether launches are timed, for the profile or the trace. They are counted in any case. */
bool profile_is_timed(void);

/* Counts a launch. `device` must last; `fallback` is the cause, or null. */
void profile_record(struct loop *loop, const char *device, const char *fallback,
                    const struct costs *costs);

/* Where the times of the loop's kernels go as they become known; null if launches are not timed. */
struct profile_entry *profile_account(struct loop *loop, const char *device);
const struct loop *profile_loop_of(const struct profile_entry *account);
/* The least time that a launch has taken, or 0. */
uint64_t profile_best_ns(const struct profile_entry *account);

enum time_kind {
    TIME_OF_LAUNCH,
    TIME_OF_SEQUEL, /* a further kernel of the same launch */
    TIME_OF_SHARE,  /* an estimate, which cannot be the best */
};
void profile_add_time(struct profile_entry *account, uint64_t ns, enum time_kind kind);

void profile_count_bytes(bool to_device, uint64_t bytes);
void profile_count_transfer_time(uint64_t ns);

/* Times a launch that its caller runs, and that has been counted under "seq" at no cost. */
void profile_start_inline(struct loop *loop);
void profile_stop_inline(struct loop *loop);

/* Writes what has finished so far, with a pattern as in ACCEL_PROFILE. Sets errno on failure. */
bool profile_write(const char *pattern);

#endif
