/* How compiled code announces a whole host loop to a hold. Part of the ABI, like abi-hold.h. */
#ifndef ACCEL_ABI_SUMMARY_H
#define ACCEL_ABI_SUMMARY_H

#include "libgomp-offload/abi-hold.h"

/* What one unmarked loop reaches. The plugin emits these as writable static data. */
struct accel_summary {
    uint64_t version; /* first in every version */
    const char *place;
    const char *air; /* as analyse_host_loop leaves it */
    void *state;     /* null at first; the runtime's own */
};

/* The host is about to run the loop, from the values in `slots`. Makes all that it reaches ready,
   or else ends the hold. */
void accel_hold_loop(struct accel_summary *summary, const uint64_t *slots);

#endif
