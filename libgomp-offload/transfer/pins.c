/* Only whole pages are pinned, so that no neighbour's copy meets a pin. */
#include "libgomp-offload/transfer/pins.h"

#include "libgomp-offload/process.h"

#include <stdatomic.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    /* Pinning and unpinning take as long as about this many staged copies lose. */
    COPIES_BEFORE_PINNING = 3,
    LEAST_BYTES = 1 << 20,
    MOST_RANGES = 32,
    HOST_SHARE = 8, /* pins take at most one part in this many of the host's memory */
};

struct range {
    const struct device *device;
    uint64_t begin, end;
    unsigned copies;
    bool is_pinned;
};

static _Thread_local struct {
    struct range ranges[MOST_RANGES];
    unsigned count, turn, forks;
    uint64_t pinned_bytes;
    struct byte_set owned;
} own;

static _Atomic uint64_t all_pinned_bytes;

static bool overlaps(const struct range *range, uint64_t begin, uint64_t end)
{
    return range->begin < end && begin < range->end;
}

static void pin(struct range *range)
{
    const struct device *device = range->device;
    uint64_t bytes = range->end - range->begin;
    uint64_t room = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)getpagesize() / HOST_SHARE;
    range->is_pinned =
        atomic_fetch_add(&all_pinned_bytes, bytes) + bytes <= room &&
        device->back_end->driver->pin(device->handle, (void *)(uintptr_t)range->begin, bytes);
    if (range->is_pinned)
        own.pinned_bytes += bytes;
    else
        all_pinned_bytes -= bytes;
}

static void remove_range(struct range *range)
{
    const struct device *device = range->device;
    if (range->is_pinned) {
        device->back_end->driver->unpin(device->handle, (void *)(uintptr_t)range->begin);
        own.pinned_bytes -= range->end - range->begin;
        all_pinned_bytes -= range->end - range->begin;
    }
    *range = own.ranges[--own.count];
}

static void remove_within(uint64_t begin, uint64_t end)
{
    for (unsigned i = own.count; i-- > 0;)
        if (overlaps(&own.ranges[i], begin, end))
            remove_range(&own.ranges[i]);
}

/* Null if there is no place for it. */
static struct range *find_or_add(struct range wanted)
{
    for (struct range *range = own.ranges; range < own.ranges + own.count; range++)
        if (range->device == wanted.device && range->begin == wanted.begin &&
            range->end == wanted.end)
            return range;
    bool is_full = own.count == MOST_RANGES;
    struct range *place = &own.ranges[is_full ? own.turn++ % MOST_RANGES : own.count++];
    if (is_full && place->is_pinned)
        return NULL;
    *place = wanted;
    return place;
}

static const struct range *find_pinned(const struct device *device, uint64_t begin, uint64_t end)
{
    for (const struct range *range = own.ranges; range < own.ranges + own.count; range++)
        if (range->is_pinned && range->device->back_end == device->back_end &&
            overlaps(range, begin, end))
            return range;
    return NULL;
}

static void count_copy(const struct device *device, uint64_t begin, uint64_t end)
{
    uint64_t page = (uint64_t)getpagesize();
    struct range *range =
        find_or_add((struct range){device, roundup(begin, page), .end = end - end % page});
    if (range && range->copies++ == COPIES_BEFORE_PINNING)
        pin(range);
}

struct box pins_find(const struct device *device, const struct box *range)
{
    /* Before Linux 5.9, a write after another thread's fork moves even a pinned page. */
    if (own.forks != process_count_forks())
        remove_within(0, UINT64_MAX);
    own.forks = process_count_forks();

    uint64_t begin = range->start, end = box_end(range);
    if (device->back_end->driver->pin && range->width >= LEAST_BYTES &&
        !find_pinned(device, begin, end))
        count_copy(device, begin, end);
    const struct range *pinned = find_pinned(device, begin, end);
    return pinned ? box_of_range(range->name, MAX(begin, pinned->begin), MIN(end, pinned->end))
                  : (struct box){0};
}

bool pins_exist_elsewhere(void)
{
    return all_pinned_bytes > own.pinned_bytes;
}

void pins_note_owned(const struct byte_set *bytes)
{
    if (bytes->count == 1 && byte_set_size(bytes) >= LEAST_BYTES && own.owned.count < MOST_RANGES)
        byte_set_add(&own.owned, bytes);
}

const struct byte_set *pins_owned(void)
{
    return &own.owned;
}

void pins_forget(uint64_t begin, uint64_t end)
{
    uint64_t page = (uint64_t)getpagesize();
    /* A block's header and padding may be unmapped with it. */
    struct byte_set freed = byte_set_of_range(begin - begin % page, roundup(end, page));
    byte_set_remove(&own.owned, &freed);
    byte_set_free(&freed);
    remove_within(begin, end);
}

void pins_clear(void)
{
    byte_set_free(&own.owned);
    remove_within(0, UINT64_MAX);
}
