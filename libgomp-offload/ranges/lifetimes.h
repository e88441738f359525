/* Why each byte is kept: which blocks and `once` clauses of any thread have it, and how often it
   has been entered. Thread-safe. Add and end only what the thread has claimed. */
#ifndef ACCEL_LIFETIMES_H
#define ACCEL_LIFETIMES_H

#include "libgomp-offload/abi-data.h"
#include "libgomp-offload/residence/byte-set.h"

/* Of a block. It stays in place and unchanged until it ends. */
struct lifetime {
    struct byte_set bytes;
    struct lifetime *next;
};

void lifetimes_begin(struct lifetime *block);
void lifetimes_end(const struct lifetime *block);

void lifetimes_enter(const struct byte_set *bytes);
/* Ends one `enter` of each byte that has any, and every `once`. */
void lifetimes_exit(const struct byte_set *bytes);

/* Whether an `exit` makes sense for all these bytes. */
bool lifetimes_allow_exit(const struct byte_set *bytes);

/* Gives a `once` clause these bytes, and adds those that it loses to `lost`. */
void lifetimes_move_once(struct accel_range *range, const struct byte_set *bytes,
                         struct byte_set *lost);

/* Removes from the set each byte that still has a reason to be kept. */
void lifetimes_remove_living(struct byte_set *bytes);

#endif
