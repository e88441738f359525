#include "libgomp-offload/residence/mirror.h"

#include "libgomp-offload/profile.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/support.h"
#include "libgomp-offload/transfer/pins.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum movement { UPLOAD, UPLOAD_UNSURE, UPLOAD_WITNESSED, DOWNLOAD, DOWNLOAD_CHANGES };

void mirror_free(struct mirror *mirror)
{
    if (--mirror->store->mirror_count == 0) {
        pool_give_back(&mirror->device->pool, mirror->store->block);
        free(mirror->store);
    }
    byte_set_free(&mirror->current);
    byte_set_free(&mirror->dirty);
    byte_set_free(&mirror->unsure);
    byte_set_free(&mirror->witnessed);
    byte_set_free(&mirror->faithful);
    byte_set_free(&mirror->filled);
    free(mirror->snapshot);
    free(mirror);
}

static char *snapshot_at(const struct mirror *mirror, uint64_t address)
{
    return mirror->snapshot + (address - mirror->begin);
}

static bool move_box(const struct mirror *mirror, struct channel *channel, struct box *box,
                     enum movement movement)
{
    box->name = mirror->name;
    switch (movement) {
    case UPLOAD:
        return transfer_upload(channel, mirror->window, box);
    case UPLOAD_UNSURE:
        return transfer_upload_unsure(channel, mirror->window, box, NULL);
    case UPLOAD_WITNESSED:
        return transfer_upload_unsure(channel, mirror->window, box,
                                      snapshot_at(mirror, box->start));
    case DOWNLOAD:
        return transfer_download(channel, mirror->window, box);
    default:
        return transfer_download_changes(channel, mirror->window, box,
                                         snapshot_at(mirror, box->start));
    }
}

static bool attach(const struct mirror *mirror, struct channel *channel,
                   const struct byte_set *bytes, bool writes)
{
    struct use use = {byte_set_begin(bytes), byte_set_end(bytes), writes, mirror->name};
    return lane_attach(channel, mirror->device, (struct uses){&use, 1});
}

static bool move(const struct mirror *mirror, struct channel *channel, const struct byte_set *bytes,
                 enum movement movement)
{
    bool to_device = movement < DOWNLOAD;
    if (bytes->count == 0)
        return true;
    /* Earlier kernels must not count as time spent copying. */
    bool succeeded = attach(mirror, channel, bytes, to_device) &&
                     (!profile_is_timed() || transfer_wait(channel));
    uint64_t began = now_ns(), before = channel->bytes_copied;
    struct box_list boxes = byte_set_boxes(bytes);
    for (unsigned i = 0; i < boxes.count && succeeded; i++)
        succeeded = move_box(mirror, channel, &boxes.items[i], movement);
    free(boxes.items);
    if (!succeeded || !transfer_wait(channel))
        return false;
    profile_count_transfer_time(now_ns() - began);
    if (settings_get()->debug)
        say("%s: copies '%s' to the %s, %" PRIu64 " bytes", channel->place, mirror->name,
            to_device ? "device" : "host", channel->bytes_copied - before);
    return true;
}

/* What an earlier loop surely read needs no care. */
static bool upload_unsure(struct mirror *mirror, struct channel *channel,
                          const struct byte_set *bytes)
{
    struct byte_set owned = byte_set_common(bytes, pins_owned());
    struct byte_set rest = byte_set_without(bytes, &owned);
    bool succeeded =
        move(mirror, channel, &owned, UPLOAD) && move(mirror, channel, &rest, UPLOAD_UNSURE);
    byte_set_free(&owned);
    byte_set_free(&rest);
    return succeeded;
}

bool mirror_upload(struct mirror *mirror, struct channel *channel, const struct byte_set *bytes,
                   bool are_readable)
{
    if (!(are_readable ? move(mirror, channel, bytes, UPLOAD)
                       : upload_unsure(mirror, channel, bytes)))
        return false;
    byte_set_add(&mirror->current, bytes);
    if (are_readable)
        byte_set_add(&mirror->faithful, bytes);
    return true;
}

static bool make_snapshot(struct mirror *mirror, struct channel *channel)
{
    if (!mirror->snapshot)
        mirror->snapshot = malloc(mirror->end - mirror->begin);
    return mirror->snapshot ||
           setback_note(channel->setback, "give each launch less data",
                        "the host has no room for a copy of '%s'", mirror->name);
}

/* `source` plus a host address is where that byte is to be found. */
static void fill_snapshot(struct mirror *mirror, const struct byte_set *bytes, uint64_t source)
{
    struct box_list boxes = byte_set_boxes(bytes);
    for (const struct box *box = boxes.items; box < boxes.items + boxes.count; box++)
        for (uint64_t run = 0, runs = box_count_runs(box); run < runs; run++) {
            uint64_t start = box_run_start(box, run);
            memcpy(snapshot_at(mirror, start), (const void *)(uintptr_t)(source + start),
                   box->width);
        }
    free(boxes.items);
}

bool mirror_witness(struct mirror *mirror, struct channel *channel, const struct byte_set *bytes)
{
    struct byte_set same = byte_set_common(bytes, &mirror->faithful);
    struct byte_set rest = byte_set_without(bytes, &same);
    bool succeeded =
        make_snapshot(mirror, channel) && move(mirror, channel, &rest, UPLOAD_WITNESSED);
    if (succeeded) {
        fill_snapshot(mirror, &same, 0);
        byte_set_add(&mirror->current, bytes);
        byte_set_add(&mirror->witnessed, bytes);
    }
    byte_set_free(&same);
    byte_set_free(&rest);
    return succeeded;
}

static bool write_back_part(struct mirror *mirror, struct channel *channel, struct byte_set *news,
                            const struct byte_set *bytes, enum movement movement)
{
    struct byte_set wanted = byte_set_common(news, bytes);
    bool succeeded = move(mirror, channel, &wanted, movement);
    if (succeeded)
        byte_set_remove(news, &wanted);
    byte_set_free(&wanted);
    return succeeded;
}

void mirror_note_filling(struct mirror *mirror, const struct box *range, uint8_t value)
{
    if (value != mirror->filling)
        byte_set_free(&mirror->filled);
    mirror->filling = value;
    byte_set_add_box(&mirror->filled, range);
}

static void fill_host(struct mirror *mirror, const struct byte_set *bytes)
{
    struct byte_set wanted = byte_set_common(&mirror->filled, bytes);
    struct box_list boxes = byte_set_boxes(&wanted);
    for (const struct box *box = boxes.items; box < boxes.items + boxes.count; box++)
        for (uint64_t run = 0, runs = box_count_runs(box); run < runs; run++)
            memset((void *)(uintptr_t)box_run_start(box, run), mirror->filling, box->width);
    byte_set_remove(&mirror->dirty, &wanted);
    byte_set_remove(&mirror->filled, &wanted);
    free(boxes.items);
    byte_set_free(&wanted);
}

bool mirror_write_back(struct mirror *mirror, struct channel *channel, const struct byte_set *bytes)
{
    fill_host(mirror, bytes);
    return write_back_part(mirror, channel, &mirror->unsure, bytes, DOWNLOAD_CHANGES) &&
           write_back_part(mirror, channel, &mirror->dirty, bytes, DOWNLOAD);
}

bool mirror_absorb(struct mirror *mirror, struct channel *channel, const struct mirror *other)
{
    uint64_t begin = byte_set_begin(&other->current), end = byte_set_end(&other->current);
    if (begin == end)
        return true;
    if ((other->witnessed.count && !make_snapshot(mirror, channel)) ||
        !attach(mirror, channel, &other->current, true) ||
        !transfer_move(channel, mirror->window, begin, other->window, begin, end - begin))
        return false;
    fill_snapshot(mirror, &other->witnessed, (uintptr_t)other->snapshot - other->begin);
    byte_set_add(&mirror->current, &other->current);
    byte_set_add(&mirror->dirty, &other->dirty);
    byte_set_add(&mirror->unsure, &other->unsure);
    byte_set_add(&mirror->witnessed, &other->witnessed);
    byte_set_add(&mirror->faithful, &other->faithful);
    return true;
}

bool mirror_has_news(const struct mirror *mirror, const struct byte_set *bytes)
{
    return byte_set_meets(&mirror->dirty, bytes) || byte_set_meets(&mirror->unsure, bytes);
}

static bool note_sure_writes(struct mirror *mirror, const struct byte_set *bytes)
{
    if (byte_set_covers(&mirror->dirty, bytes))
        return false;
    byte_set_add(&mirror->current, bytes);
    byte_set_add(&mirror->dirty, bytes);
    byte_set_add(&mirror->faithful, bytes);
    byte_set_remove(&mirror->unsure, bytes);
    byte_set_remove(&mirror->witnessed, bytes);
    return true;
}

bool mirror_note_writes(struct mirror *mirror, const struct byte_set *sure,
                        const struct byte_set *unsure)
{
    bool has_sure_news = note_sure_writes(mirror, sure);
    has_sure_news |= byte_set_remove(&mirror->filled, sure);
    has_sure_news |= byte_set_remove(&mirror->filled, unsure);
    struct byte_set fresh = byte_set_without(unsure, &mirror->dirty);
    bool has_unsure_news = !byte_set_covers(&mirror->unsure, &fresh);
    if (has_unsure_news)
        byte_set_add(&mirror->unsure, &fresh);
    byte_set_free(&fresh);
    return has_sure_news || has_unsure_news;
}

bool mirror_forget(struct mirror *mirror, const struct byte_set *bytes)
{
    if (!byte_set_remove(&mirror->current, bytes))
        return false;
    byte_set_remove(&mirror->dirty, bytes);
    byte_set_remove(&mirror->unsure, bytes);
    byte_set_remove(&mirror->witnessed, bytes);
    byte_set_remove(&mirror->faithful, bytes);
    byte_set_remove(&mirror->filled, bytes);
    return true;
}
