/* Host memory to which a kernel writes a few results itself, so that no copy has to follow it. */
#ifndef ACCEL_INBOX_H
#define ACCEL_INBOX_H

#include "libgomp-offload/transfer/transfer.h"

struct inbox {
    struct driver_buffer *buffer; /* for the kernel; null unless it is open */
    struct slot_pair *slots;
};

/* Returns false, which is no failure, if a buffer on the device is the only or the better way. */
bool inbox_open(struct inbox *inbox, const struct device *device, uint64_t bytes);
/* Waits for the channel's queue, where the kernel runs, and returns its results; or null. */
const void *inbox_read(const struct inbox *inbox, struct channel *channel, uint64_t bytes);
/* The kernel must have finished. The inbox may be zeroed and never opened. */
void inbox_close(struct inbox *inbox);

#endif
