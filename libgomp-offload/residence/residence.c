#include "libgomp-offload/residence/residence.h"

#include "libgomp-offload/residence/sight.h"
#include "libgomp-offload/support.h"
#include "libgomp-offload/thread.h"

struct residence *residence_of_thread(void)
{
    return &this_thread.residence;
}

void residence_note_change(void)
{
    this_thread.residence.generation++;
    this_thread.residence.hold.is_active = true;
}

void mirror_list_append(struct mirror_list *list, struct mirror *mirror)
{
    list->items = make_room(list->items, list->count, sizeof *list->items);
    list->items[list->count++] = mirror;
}

void mirror_list_remove(struct mirror_list *list, const struct mirror *mirror)
{
    size_t at = list->count - 1;
    while (list->items[at] != mirror)
        at--;
    list->items[at] = list->items[--list->count];
}

bool mirror_overlaps_any(const struct mirror *mirror, const struct box_list *ranges)
{
    for (const struct box *range = ranges->items; range < ranges->items + ranges->count; range++)
        if (mirror_overlaps(mirror, range->start, box_end(range)))
            return true;
    return false;
}

bool residence_may_have_news(uint64_t begin, uint64_t end)
{
    EACH_MIRROR(mirror, this_thread.residence.holdings.mirrors)
        if (mirror_overlaps(mirror, begin, end) && (mirror->dirty.count || mirror->unsure.count))
            return true;
    return false;
}

bool residence_fetch(struct channel *channel, const struct byte_set *bytes)
{
    uint64_t begin = byte_set_begin(bytes), end = byte_set_end(bytes);
    EACH_MIRROR(mirror, this_thread.residence.holdings.mirrors) {
        if (!mirror_overlaps(mirror, begin, end) || !mirror_has_news(mirror, bytes))
            continue;
        residence_note_change();
        if (!mirror_write_back(mirror, channel, bytes))
            return false;
    }
    return true;
}

/* `writer` is null for the host. */
static void note_writes(const struct byte_set *bytes, const struct mirror *writer)
{
    if (bytes->count == 0)
        return;
    uint64_t begin = byte_set_begin(bytes), end = byte_set_end(bytes);
    bool has_changed = byte_set_remove(&this_thread.residence.holdings.undefined, bytes);
    EACH_MIRROR(mirror, this_thread.residence.holdings.mirrors)
        if (mirror != writer && mirror_overlaps(mirror, begin, end))
            has_changed |= mirror_forget(mirror, bytes);
    if (has_changed)
        residence_note_change();
    sight_forget(bytes);
}

void residence_forget(const struct byte_set *bytes)
{
    note_writes(bytes, NULL);
}

/* Any contents will do for undefined bytes, and so will writing them all back. */
static void skip_undefined(struct mirror *mirror, struct byte_set *missing, enum need need)
{
    struct byte_set skipped = byte_set_common(missing, &this_thread.residence.holdings.undefined);
    byte_set_remove(missing, &skipped);
    byte_set_add(&mirror->current, &skipped);
    if (need == NEED_UNSURE_WRITE)
        residence_commit(mirror, &skipped, &(struct byte_set){0});
    byte_set_free(&skipped);
}

/* A directive vouches for what it has kept on the device, so that need not be uploaded again. */
static void trust_kept(struct mirror *mirror, const struct byte_set *bytes)
{
    struct byte_set kept = byte_set_common(bytes, &this_thread.residence.holdings.kept);
    struct byte_set present = byte_set_common(&kept, &mirror->current);
    byte_set_add(&mirror->faithful, &present);
    byte_set_free(&kept);
    byte_set_free(&present);
}

static bool supply_missing(struct channel *channel, struct mirror *mirror, struct byte_set *missing,
                           enum need need)
{
    residence_note_change();
    skip_undefined(mirror, missing, need);
    if (need == NEED_UNSURE_WRITE)
        trust_kept(mirror, missing);
    return residence_fetch(channel, missing) &&
           (need == NEED_UNSURE_WRITE ? mirror_witness(mirror, channel, missing)
                                      : mirror_upload(mirror, channel, missing, need == NEED_READ));
}

bool residence_supply(struct channel *channel, struct mirror *mirror, const struct byte_set *bytes,
                      enum need need)
{
    struct byte_set missing =
        byte_set_without(bytes, need == NEED_UNSURE_WRITE ? &mirror->dirty : &mirror->current);
    if (need == NEED_UNSURE_WRITE)
        byte_set_remove(&missing, &mirror->witnessed);
    bool succeeded = missing.count == 0 || supply_missing(channel, mirror, &missing, need);
    byte_set_free(&missing);
    return succeeded;
}

void residence_commit(struct mirror *mirror, const struct byte_set *sure,
                      const struct byte_set *unsure)
{
    if (!mirror_note_writes(mirror, sure, unsure))
        return;
    residence_note_change();
    note_writes(sure, mirror);
    note_writes(unsure, mirror);
}

void residence_drop(struct mirror *mirror)
{
    mirror_list_remove(&this_thread.residence.holdings.mirrors, mirror);
    mirror_free(mirror);
    residence_note_change();
}

bool residence_evict(struct channel *channel, struct mirror *mirror)
{
    if (!mirror_write_back(mirror, channel, &mirror->current) || !lane_wait(channel))
        return false;
    residence_drop(mirror);
    return true;
}
