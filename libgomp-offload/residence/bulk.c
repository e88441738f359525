/* memmove and memset in a hold, on whichever side spares a copy. */
#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/residence/mapping.h"
#include "libgomp-offload/residence/piecemeal.h"
#include "libgomp-offload/process.h"

#include <string.h>

enum {
    /* Less is most likely a counter or a flag, which the host is about to look at. */
    LEAST_DEVICE_BYTES = 256,
    /* From here a target that no device has yet is most likely the next loop's. */
    LEAST_FRESH_BYTES = 1 << 20,
    MOST_FRESH_SHARE = 16, /* so that a wrong guess evicts nothing */
};

static struct box range_at(const char *name, const void *address, uint64_t bytes)
{
    return box_of_range(name, (uintptr_t)address, (uintptr_t)address + bytes);
}

/* The mirror that has the most of a range, if that is at least half. */
static const struct mirror *find_home(const void *address, uint64_t bytes, bool must_be_current)
{
    const struct mirror *home = NULL;
    uint64_t most = bytes / 2, begin = (uintptr_t)address;
    EACH_MIRROR(mirror, residence_of_thread()->holdings.mirrors) {
        if (!mirror_overlaps(mirror, begin, begin + bytes))
            continue;
        struct byte_set room = byte_set_of_range(mirror->begin, mirror->end);
        struct byte_set there =
            byte_set_within(must_be_current ? &mirror->current : &room, begin, begin + bytes);
        if (byte_set_size(&there) >= most) {
            most = byte_set_size(&there);
            home = mirror;
        }
        byte_set_free(&room);
        byte_set_free(&there);
    }
    return home;
}

static bool suits_fresh(const struct device *device, uint64_t bytes)
{
    return bytes >= LEAST_FRESH_BYTES &&
           bytes <= device->description.limits.memory_bytes / MOST_FRESH_SHARE;
}

/* The program takes this for the host's own write, which `update device` or the end of an `in`
   range must not discard. */
static void owe_host(const struct box *range)
{
    struct holdings *own = &residence_of_thread()->holdings;
    struct byte_set kept = byte_set_within(&own->kept, range->start, box_end(range));
    byte_set_add(&own->owed, &kept);
    byte_set_free(&kept);
}

/* memmove on a device, or memset if `from` is null. If that fails, the host can still do it. */
static bool run_on(struct device *device, const struct box *to, const struct box *from, int value,
                   const char *place)
{
    struct setback setback = {0};
    struct channel channel = {.place = place, .setback = &setback};
    struct mapping mapping = mapping_open(device, footprint_of_copy(to, from), false);
    bool succeeded = mapping_supply(&mapping, &channel) &&
                     lane_attach(&channel, device, mapping.uses) &&
                     (from ? transfer_move(&channel, mapping_window(&mapping, to), to->start,
                                           mapping_window(&mapping, from), from->start, to->width)
                           : transfer_fill(&channel, mapping_window(&mapping, to), to->start,
                                           (uint8_t)value, to->width));
    if (succeeded) {
        lane_note_unconfirmed(device);
        mapping_commit(&mapping);
        owe_host(to);
    } else if (channel.has_failed_wait) {
        hold_end_program(&channel);
    }
    if (succeeded && !from) {
        mirror_note_filling(mapping.mirrors[0], to, (uint8_t)value);
        residence_note_change();
    }
    mapping_close(&mapping);
    setback_clear(&setback);
    return succeeded;
}

static bool copy_on_device(void *to, const void *from, uint64_t bytes, const char *place)
{
    PROCESS_VISIT;
    const struct mirror *source = find_home(from, bytes, true);
    if (!source || (uintptr_t)to - (uintptr_t)from + bytes < 2 * bytes)
        return false;
    const struct mirror *target = find_home(to, bytes, false);
    struct byte_set read = byte_set_of_range((uintptr_t)from, (uintptr_t)from + bytes);
    bool pays = target || mirror_has_news(source, &read) || suits_fresh(source->device, bytes);
    byte_set_free(&read);
    struct box ranges[] = {range_at(target ? target->name : "memcpy", to, bytes),
                           range_at(source->name, from, bytes)};
    return pays && piecemeal_admit(source, bytes) &&
           run_on(source->device, &ranges[0], &ranges[1], 0, place);
}

static bool fill_on_device(void *to, int value, uint64_t bytes, const char *place)
{
    PROCESS_VISIT;
    const struct mirror *target = find_home(to, bytes, false), *latest = NULL;
    EACH_MIRROR(mirror, residence_of_thread()->holdings.mirrors)
        if (!latest || mirror->last_used > latest->last_used)
            latest = mirror;
    struct box range = range_at(target ? target->name : "memset", to, bytes);
    return (target ? piecemeal_admit(target, bytes)
                   : latest && suits_fresh(latest->device, bytes)) &&
           run_on((target ? target : latest)->device, &range, NULL, value, place);
}

static bool is_candidate(uint64_t bytes)
{
    return bytes >= LEAST_DEVICE_BYTES && residence_of_thread()->hold.is_active;
}

void *accel_hold_copy(void *to, const void *from, uint64_t bytes, const char *place)
{
    if (!is_candidate(bytes) || !copy_on_device(to, from, bytes, place)) {
        accel_hold_access(from, bytes, ACCEL_READS, place);
        accel_hold_access(to, bytes, ACCEL_WRITES, place);
        memmove(to, from, bytes);
    }
    return to;
}

void *accel_hold_fill(void *to, int value, uint64_t bytes, const char *place)
{
    if (!is_candidate(bytes) || !fill_on_device(to, value, bytes, place)) {
        accel_hold_access(to, bytes, ACCEL_WRITES, place);
        memset(to, value, bytes);
    }
    return to;
}
