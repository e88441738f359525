/* Copies between host memory and its mirror on a device. */
#ifndef ACCEL_TRANSFER_H
#define ACCEL_TRANSFER_H

#include "drivers/driver.h"
#include "libgomp-offload/box.h"
#include "libgomp-offload/message.h"

/* One launch's way to its device. Each function below returns false after noting a setback. */
struct channel {
    const struct driver *driver;
    struct driver_queue *queue;
    struct setback *setback;
    uint64_t bytes_to_device, bytes_to_host;
    bool changed_host; /* a copy into the program's memory has begun */
    char *staging;     /* made on demand, for the channel's owner to free */
    uint64_t staging_bytes;
};

/* A buffer that is laid out like host memory from the address `base` on. */
struct mirror {
    struct driver_buffer *buffer;
    uint64_t base;
};

/* Copies may be under way until this returns. `kernel_ns` is as in the driver's `wait`. */
bool transfer_wait(struct channel *channel, uint64_t *kernel_ns);

/* Between a buffer and memory of the runtime's own. */
bool transfer_bytes(struct channel *channel, const struct driver_copy *copy);

/* These read and write no host byte outside the box. */
bool transfer_upload(struct channel *channel, struct mirror mirror, const struct box *box);
bool transfer_download(struct channel *channel, struct mirror mirror, const struct box *box);

/* Uploads a range in which pages may be unreadable. Unless `snapshot` is null, it receives what was
   uploaded. */
bool transfer_upload_unsure(struct channel *channel, struct mirror mirror, const struct box *range,
                            char *snapshot);
/* Writes to the host just those bytes that the device changed since `snapshot` was uploaded. */
bool transfer_download_changes(struct channel *channel, struct mirror mirror,
                               const struct box *range, const char *snapshot);

#endif
