/* Reuses device buffers whole, by best fit. */
#include "libgomp-offload/pool.h"

#include "libgomp-offload/settings.h"

#include <string.h>
#include <sys/param.h>

/* Up to here sizes stay exact, so that a checking device sees a stray access. */
enum { EXACT_BYTES = 1 << 16 };

/* A block wastes at most one part in this many of the device, so that the next ones still fit. */
enum { WASTED_SHARE = 256 };

void pool_obey_limit(struct device_limits *limits)
{
    limits->memory_bytes = MIN(limits->memory_bytes, settings_get()->memory_limit);
    limits->max_allocation_bytes = MIN(limits->max_allocation_bytes, limits->memory_bytes);
}

void pool_start(struct pool *pool, const struct driver *driver, struct driver_device *device,
                const struct device_limits *limits)
{
    *pool = (struct pool){.driver = driver, .device = device, .limits = limits};
    pthread_mutex_init(&pool->lock, NULL);
}

static struct pool_block remove_idle(struct pool *pool, unsigned index)
{
    struct pool_block block = pool->idle[index];
    pool->idle_count--;
    pool->idle_bytes -= block.bytes;
    memmove(&pool->idle[index], &pool->idle[index + 1], (pool->idle_count - index) * sizeof block);
    return block;
}

static void free_oldest(struct pool *pool)
{
    pool->driver->release(pool->device, remove_idle(pool, 0).buffer);
}

static void trim_to(struct pool *pool, uint64_t idle_bytes)
{
    while (pool->idle_bytes > idle_bytes)
        free_oldest(pool);
}

static uint64_t most_waste(const struct pool *pool, uint64_t wanted)
{
    return MIN(wanted, pool->limits->memory_bytes / WASTED_SHARE);
}

static struct pool_block reuse(struct pool *pool, uint64_t bytes)
{
    unsigned best = POOL_MAX_IDLE;
    for (unsigned i = 0; i < pool->idle_count; i++) {
        uint64_t size = pool->idle[i].bytes;
        if (size >= bytes && size - bytes <= most_waste(pool, bytes / 2) &&
            (best == POOL_MAX_IDLE || size < pool->idle[best].bytes))
            best = i;
    }
    return best == POOL_MAX_IDLE ? (struct pool_block){0} : remove_idle(pool, best);
}

/* A little to spare serves the next launch too, when a loop's bounds creep up. */
static uint64_t with_slack(const struct pool *pool, uint64_t bytes, uint64_t most)
{
    uint64_t padded = bytes <= EXACT_BYTES ? bytes : bytes + most_waste(pool, bytes / 32);
    return padded < most ? padded : bytes;
}

static struct pool_block allocate(struct pool *pool, uint64_t bytes, const char **error)
{
    const struct device_limits *limits = pool->limits;
    uint64_t room = limits->memory_bytes - pool->used_bytes;
    uint64_t most = room < limits->max_allocation_bytes ? room : limits->max_allocation_bytes;
    if (bytes > most)
        return (struct pool_block){0};
    struct pool_block block = {.bytes = with_slack(pool, bytes, most)};
    /* OpenCL finds out only at first use that memory has run out, and the program may want some. */
    trim_to(pool, (room - block.bytes) / 4);
    block.buffer = pool->driver->allocate(pool->device, block.bytes);
    if (!block.buffer) {
        trim_to(pool, 0);
        block = (struct pool_block){pool->driver->allocate(pool->device, bytes), bytes};
    }
    if (block.buffer)
        return block;
    *error = pool->driver->error();
    return (struct pool_block){0};
}

struct pool_block pool_take(struct pool *pool, uint64_t bytes, const char **error)
{
    *error = NULL;
    pthread_mutex_lock(&pool->lock);
    struct pool_block block = reuse(pool, bytes);
    if (!block.buffer)
        block = allocate(pool, bytes, error);
    pool->used_bytes += block.bytes;
    pthread_mutex_unlock(&pool->lock);
    return block;
}

bool pool_note_no_room(struct setback *setback, const char *name, const char *detail)
{
    if (setback->cause)
        return false;
    setback_note(setback,
                 settings_get()->memory_limit == UINT64_MAX
                     ? "give each launch less data"
                     : "raise ACCEL_MEMORY_LIMIT, or give each launch less data",
                 "the device has no room for '%s'%s%s", name, detail ? ": " : "",
                 detail ? detail : "");
    setback->lacks_room = true;
    setback->quotes_driver = detail != NULL;
    return false;
}

bool pool_could_hold(const struct pool *pool, uint64_t bytes)
{
    return bytes <= pool->limits->memory_bytes && bytes <= pool->limits->max_allocation_bytes;
}

void pool_give_back(struct pool *pool, struct pool_block block)
{
    if (!block.buffer)
        return;
    pthread_mutex_lock(&pool->lock);
    if (pool->idle_count == POOL_MAX_IDLE)
        free_oldest(pool);
    pool->idle[pool->idle_count++] = block;
    pool->idle_bytes += block.bytes;
    pool->used_bytes -= block.bytes;
    pthread_mutex_unlock(&pool->lock);
}

void pool_trim(struct pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    trim_to(pool, 0);
    pthread_mutex_unlock(&pool->lock);
}
