/* A device's memory, kept between launches because allocating it is slow. Thread-safe. */
#ifndef ACCEL_POOL_H
#define ACCEL_POOL_H

#include "drivers/driver.h"
#include "libgomp-offload/message.h"

#include <pthread.h>

enum { POOL_MAX_IDLE = 64 };

struct pool_block {
    struct driver_buffer *buffer; /* null if there is none */
    uint64_t bytes;
};

struct pool {
    const struct driver *driver;
    struct driver_device *device;
    const struct device_limits *limits;
    pthread_mutex_t lock;
    uint64_t used_bytes, idle_bytes;
    unsigned idle_count;
    struct pool_block idle[POOL_MAX_IDLE]; /* the longest idle first */
};

/* Makes a device seem no larger than ACCEL_MEMORY_LIMIT, to its pool and to all who plan for it. */
void pool_obey_limit(struct device_limits *limits);

void pool_start(struct pool *pool, const struct driver *driver, struct driver_device *device,
                const struct device_limits *limits);

/* At least `bytes` bytes with any contents, or no buffer if the device has no room. Sets *error to
   the driver's words if it refused, and otherwise to null. */
struct pool_block pool_take(struct pool *pool, uint64_t bytes, const char **error);
/* Notes that `name` does not fit, and returns false. `detail` may be null. */
bool pool_note_no_room(struct setback *setback, const char *name, const char *detail);
/* Whether it could give so much if nothing else were taken. */
bool pool_could_hold(const struct pool *pool, uint64_t bytes);
/* The device must have finished with the block, which may have no buffer. */
void pool_give_back(struct pool *pool, struct pool_block block);
/* Frees all idle memory. */
void pool_trim(struct pool *pool);

#endif
