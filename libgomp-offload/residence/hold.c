#include "libgomp-offload/residence/hold.h"

#include "libgomp-offload/process.h"
#include "libgomp-offload/recall.h"
#include "libgomp-offload/residence/parcels.h"
#include "libgomp-offload/residence/sight.h"
#include "libgomp-offload/transfer/pins.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

bool hold_matters(void)
{
    return residence_of_thread()->holdings.mirrors.count > 0 || parcels_exist() ||
           sight_remembers();
}

static void close_hold(void)
{
    struct residence *residence = residence_of_thread();
    lane_close();
    parcels_park();
    recall_clear();
    sight_clear();
    pins_clear();
    residence->ledger.in_hold *= parcels_exist();
    residence->generation++;
    residence->is_flushed = false;
    residence->hold.is_active = false;
}

void hold_abandon(void)
{
    struct mirror_list *mirrors = &residence_of_thread()->holdings.mirrors;
    while (mirrors->count > 0)
        residence_drop(mirrors->items[mirrors->count - 1]);
    close_hold();
}

/* Exit handlers do not run, since they might save the stale data. fcloseall waits for no lock. */
void hold_end_program(const struct channel *channel)
{
    process_claim_exit();
    say("%s: a device was lost while it had the only copy of some data, so the program ends: %s%s",
        channel->place, channel->setback->cause,
        process_is_ending() ? "; drivers shut down at exit, so use 'update host' before that" : "");
    fcloseall();
    _exit(EXIT_FAILURE);
}

static void finish(struct channel *channel, bool succeeded)
{
    if (!succeeded)
        hold_end_program(channel);
}

#define CHANNEL_FOR(place) (&(struct channel){.place = (place), .setback = &(struct setback){0}})

void hold_fetch(const char *place, const struct byte_set *bytes)
{
    struct channel *channel = CHANNEL_FOR(place);
    finish(channel, residence_fetch(channel, bytes));
}

struct byte_set hold_find_due(uint64_t begin, uint64_t end)
{
    const struct holdings *own = &residence_of_thread()->holdings;
    struct byte_set due = byte_set_of_range(begin, end);
    struct byte_set owed = byte_set_within(&own->owed, begin, end);
    byte_set_remove(&due, &own->kept);
    byte_set_add(&due, &owed);
    byte_set_free(&owed);
    return due;
}

void hold_fetch_due(const char *place, uint64_t begin, uint64_t end)
{
    struct byte_set due = hold_find_due(begin, end);
    hold_fetch(place, &due);
    byte_set_free(&due);
}

void hold_evict(const char *place, struct mirror *mirror)
{
    struct channel *channel = CHANNEL_FOR(place);
    finish(channel, residence_evict(channel, mirror));
}

void hold_wait(const char *place)
{
    struct channel *channel = CHANNEL_FOR(place);
    finish(channel, lane_wait(channel));
}

void hold_yield(const char *place, const struct byte_set *reads, const struct byte_set *writes)
{
    hold_fetch(place, reads);
    residence_forget(writes);
}

static struct byte_set find_unkept(const struct mirror *mirror)
{
    return byte_set_without(&mirror->current, &residence_of_thread()->holdings.kept);
}

/* The program's own kernels may look at a fixed mirror as soon as the hold ends. */
static bool refresh_fixed(struct channel *channel, struct mirror *mirror)
{
    struct byte_set kept =
        byte_set_within(&residence_of_thread()->holdings.kept, mirror->begin, mirror->end);
    bool succeeded = residence_supply(channel, mirror, &kept, NEED_UNSURE_READ);
    byte_set_free(&kept);
    return succeeded;
}

bool hold_write_back(struct channel *channel)
{
    if (!residence_fetch(channel, &residence_of_thread()->holdings.owed))
        return false;
    EACH_MIRROR(mirror, residence_of_thread()->holdings.mirrors) {
        struct byte_set unkept = find_unkept(mirror);
        bool succeeded = mirror_write_back(mirror, channel, &unkept) &&
                         (!mirror->is_fixed || refresh_fixed(channel, mirror));
        byte_set_free(&unkept);
        if (!succeeded)
            return false;
    }
    residence_note_change();
    return lane_confirm(channel);
}

/* From now on the host may write unannounced, even where it owes an `update`. */
static void leave_only_kept(struct mirror *mirror)
{
    if (!byte_set_meets_range(&residence_of_thread()->holdings.kept, mirror->begin, mirror->end)) {
        residence_drop(mirror);
        return;
    }
    struct byte_set unkept = find_unkept(mirror);
    mirror_forget(mirror, &unkept);
    byte_set_free(&mirror->faithful);
    byte_set_free(&unkept);
}

void hold_release(const char *place)
{
    struct residence *residence = residence_of_thread();
    if (!residence->hold.is_active)
        return;
    struct channel *channel = CHANNEL_FOR(place);
    finish(channel, hold_write_back(channel));
    for (size_t i = residence->holdings.mirrors.count; i-- > 0;)
        leave_only_kept(residence->holdings.mirrors.items[i]);
    close_hold();
}
