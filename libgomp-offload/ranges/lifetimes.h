/* Why each byte is kept: how many `data` blocks and `enter`s of any thread it is in, and which
   `once` clauses have it. Thread-safe. Add and end only what the thread has claimed. */
#ifndef ACCEL_LIFETIMES_H
#define ACCEL_LIFETIMES_H

#include "libgomp-offload/abi-data.h"
#include "libgomp-offload/residence/byte-set.h"

enum lifetime { LIFETIME_BLOCK, LIFETIME_ENTER, LIFETIME_COUNT };

void lifetimes_add(enum lifetime lifetime, const struct byte_set *bytes);
/* Ends one of each byte that has any. Ending an `enter` ends every `once` too. */
void lifetimes_end(enum lifetime lifetime, const struct byte_set *bytes);

/* Whether an `exit` makes sense for all these bytes. */
bool lifetimes_allow_exit(const struct byte_set *bytes);

/* Gives a `once` clause these bytes, and adds those that it loses to `lost`. */
void lifetimes_move_once(struct accel_range *once, const struct byte_set *bytes,
                         struct byte_set *lost);

/* Removes from the set each byte that still has a reason to be kept. */
void lifetimes_remove_living(struct byte_set *bytes);

#endif
