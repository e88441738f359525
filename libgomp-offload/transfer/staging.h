/* Copies a box through pinned slots. */
#ifndef ACCEL_STAGING_H
#define ACCEL_STAGING_H

#include "libgomp-offload/transfer/transfer.h"

/* What to copy. The rest is as in transfer.h. */
struct errand {
    struct window window;
    const struct box *box;
    bool to_device, is_unsure;
    char *snapshot;
};

/* Returns once the copy is complete. */
bool staging_copy(struct channel *channel, const struct errand *errand);

#endif
