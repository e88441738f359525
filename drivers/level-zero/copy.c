/* Copies on Level Zero. They are cut up until each part suits a command. */
#include "drivers/level-zero/copy.h"

#include "drivers/level-zero/memory.h"
#include "drivers/level-zero/queue.h"

#include <string.h>
#include <sys/param.h>

enum { BOUNCE_BYTES = 4 << 20, CACHE_LINE = 64 };

/* Axis 0 counts the bytes of a row, axis 1 rows, and axis 2 planes. */
struct block {
    bool to_device;
    char *spread, *packed;
    uint64_t counts[3], pitches[3];
};

static uint64_t bytes_below(const struct block *block, unsigned axis)
{
    return axis == 0 ? 1 : block->counts[axis - 1] * bytes_below(block, axis - 1);
}

static unsigned outer_axis(const struct block *block)
{
    return block->counts[2] > 1 ? 2 : block->counts[1] > 1;
}

/* Leaves the first half along the outer axis in the block, and returns the rest. */
static struct block halve(struct block *block)
{
    unsigned axis = outer_axis(block);
    uint64_t half = block->counts[axis] / 2;
    struct block rest = *block;
    rest.spread += half * block->pitches[axis];
    rest.packed += half * bytes_below(block, axis);
    rest.counts[axis] -= half;
    block->counts[axis] = half;
    return rest;
}

static bool copy_run(struct driver_queue *queue, const struct block *run)
{
    return APPEND(zeCommandListAppendMemoryCopy, queue, run->to_device ? run->spread : run->packed,
                  run->to_device ? run->packed : run->spread, run->counts[0]);
}

/* A region's fields have 32 bits, and so have the offsets that Intel's driver forms from them. */
static bool copy_block(struct driver_queue *queue, struct block block)
{
    unsigned axis = outer_axis(&block);
    if (axis == 0)
        return copy_run(queue, &block);
    if (block.counts[axis] * block.pitches[axis] > INT32_MAX) {
        struct block rest = halve(&block);
        return copy_block(queue, block) && copy_block(queue, rest);
    }
    struct side {
        char *start;
        uint32_t pitch, plane_pitch;
    };
    struct side spread = {block.spread, block.pitches[1], axis == 2 ? block.pitches[2] : 0};
    struct side packed = {block.packed, block.counts[0], axis == 2 ? bytes_below(&block, 2) : 0};
    struct side to = block.to_device ? spread : packed, from = block.to_device ? packed : spread;
    ze_copy_region_t region = {.width = block.counts[0],
                               .height = block.counts[1],
                               .depth = axis == 2 ? block.counts[2] : 0};
    return APPEND(zeCommandListAppendMemoryCopyRegion, queue, to.start, &region, to.pitch,
                  to.plane_pitch, from.start, &region, from.pitch, from.plane_pitch);
}

static uint64_t bounce_bytes(const struct driver_queue *queue)
{
    return MIN(BOUNCE_BYTES, queue->device->limits.max_allocation_bytes);
}

static char *take_bounce(struct driver_queue *queue, uint64_t bytes)
{
    if (!queue->bounce)
        queue->bounce = zero_allocate_pinned(queue->device, bounce_bytes(queue));
    if (!queue->bounce ||
        (queue->bounce_used + bytes > bounce_bytes(queue) && !queue_finish(queue)))
        return NULL;
    char *room = queue->bounce + queue->bounce_used;
    queue->bounce_used += roundup(bytes, CACHE_LINE);
    return room;
}

/* A device need not reach host memory that its API did not allocate, so that goes through some
   that it did. As on CUDA, such a copy reads the host at once, and writes it before returning. */
static bool copy_pageable(struct driver_queue *queue, struct block block)
{
    uint64_t bytes = bytes_below(&block, 3);
    if (bytes > bounce_bytes(queue)) {
        struct block rest = halve(&block);
        return copy_pageable(queue, block) && copy_pageable(queue, rest);
    }
    char *host = block.packed;
    block.packed = take_bounce(queue, bytes);
    if (!block.packed)
        return false;
    if (block.to_device) {
        memcpy(block.packed, host, bytes);
        return copy_block(queue, block);
    }
    if (!copy_block(queue, block) || !queue_finish(queue))
        return false;
    memcpy(host, block.packed, bytes);
    return true;
}

bool zero_copy(struct driver_queue *queue, const struct driver_copy *copy)
{
    struct block block = {copy->to_device,
                          (char *)copy->buffer + copy->offset,
                          copy->packed ? (char *)copy->packed : copy->host,
                          {copy->width, copy->rows, MAX(copy->planes, 1)},
                          {1, copy->rows > 1 ? copy->pitch : copy->width, copy->plane_pitch}};
    return copy->packed || zero_is_pinned(queue->device, copy->host) ? copy_block(queue, block)
                                                                     : copy_pageable(queue, block);
}
