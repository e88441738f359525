/* Taking back a kernel that has run but is not to count, so that the host can run its loop. What
   only the device had before must still be there afterwards. */
#ifndef ACCEL_UNDO_H
#define ACCEL_UNDO_H

#include "libgomp-offload/residence/mapping.h"

/* Zero all but the mapping, which must have been supplied. */
struct undo {
    const struct mapping *mapping;
    struct pool_block *backups; /* one for each region, or null */
};

/* Copies, within the device, what the kernel may overwrite and the host lacks. */
bool undo_back_up(struct undo *undo, struct channel *channel);

/* Returns false if data is lost. With no backup, none is if the loop `is_repeatable`. */
bool undo_kernel(const struct undo *undo, struct channel *channel, bool is_repeatable);

/* The device must be idle. */
void undo_close(struct undo *undo);

#endif
