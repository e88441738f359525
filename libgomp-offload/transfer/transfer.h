/* Copies between host memory and its mirror on a device. */
#ifndef ACCEL_TRANSFER_H
#define ACCEL_TRANSFER_H

#include "drivers/driver.h"
#include "libgomp-offload/box.h"
#include "libgomp-offload/message.h"

/* A way to a device, for one errand. Each function below returns false after noting a setback. */
struct channel {
    const char *place; /* what forced the copies, for ACCEL_DEBUG */
    struct setback *setback;
    /* Set by lane_attach. */
    struct device *device;
    const struct driver *driver;
    struct driver_queue *queue;

    bool is_idle; /* nothing has been queued since its last wait */
    uint64_t bytes_copied;
    bool changed_host; /* a copy into the program's memory has begun */
    bool has_failed_wait;
};

/* A buffer that is laid out like host memory from the address `base` on. */
struct window {
    struct driver_buffer *buffer;
    uint64_t base;
};

/* Copies and kernels may be under way until this returns. */
bool transfer_wait(struct channel *channel);

/* Starts a kernel on the channel's queue, and times it if it has an account. */
bool transfer_launch(struct channel *channel, const struct driver_launch *launch);

/* Between a buffer and memory of the runtime's own, in one row. A download is complete when this
 * returns. */
bool transfer_bytes(struct channel *channel, const struct driver_copy *copy);

/* These read and write no host byte outside the box. */
bool transfer_upload(struct channel *channel, struct window window, const struct box *box);
bool transfer_download(struct channel *channel, struct window window, const struct box *box);

/* In this box, pages may be unreadable. A snapshot is laid out like the box, from its start. Unless
   that is null, it receives what was uploaded. */
bool transfer_upload_unsure(struct channel *channel, struct window window, const struct box *box,
                            char *snapshot);
/* Writes to the host just those bytes that differ from the snapshot, and brings that up to date. */
bool transfer_download_changes(struct channel *channel, struct window window, const struct box *box,
                               char *snapshot);

/* As memcpy and memset, on the device's copies of these host addresses. */
bool transfer_move(struct channel *channel, struct window to_window, uint64_t to,
                   struct window from_window, uint64_t from, uint64_t bytes);
bool transfer_fill(struct channel *channel, struct window window, uint64_t to, uint8_t value,
                   uint64_t bytes);

#endif
