/* What the host asks of the thread's residence. If a device fails here, it had the only copy of
   some data, so the program ends. `place` is what forced the work, for messages. */
#ifndef ACCEL_HOLD_H
#define ACCEL_HOLD_H

#include "libgomp-offload/residence/residence.h"

/* Whether the thread may have data on devices, or conclusions about the host's. */
bool hold_matters(void);

void hold_fetch(const char *place, const struct byte_set *bytes);
/* What to fetch of a range that the host most likely does not read in full. Kept bytes there wait
   for an `update`, since the host may have written them already. */
struct byte_set hold_find_due(uint64_t begin, uint64_t end);
void hold_fetch_due(const char *place, uint64_t begin, uint64_t end);
void hold_evict(const char *place, struct mirror *mirror);
void hold_wait(const char *place);

/* Fetches `reads`, and drops devices' copies of `writes`. The host must overwrite what only the
   second has. */
void hold_yield(const char *place, const struct byte_set *reads, const struct byte_set *writes);

/* Ends the hold. What is kept stays on its device, and all else is written back and dropped. */
void hold_release(const char *place);
/* The writing back alone, which notes the channel's setback if it fails. */
bool hold_write_back(struct channel *channel);
/* Ends the hold after a failure, and writes nothing back. */
void hold_abandon(void);

_Noreturn void hold_end_program(const struct channel *channel);

#endif
