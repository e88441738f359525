/* Each track remembers the uses of its latest work, and takes older work to conflict with all.

   On a side track every piece of work is followed by an event, so that others can wait for it and
   not for what was queued behind it. The main track, which is all that a program without graphs
   uses, records one only when another has to wait. */
#include "libgomp-offload/graph/order.h"

#include "libgomp-offload/transfer/retry.h"

#include <sys/param.h>

/* The track's last turn after `known` that conflicts with the uses, or 0. */
static uint64_t find_conflict(const struct track *track, uint64_t known, struct uses uses)
{
    if (track->turn <= known)
        return 0;
    for (uint64_t age = 1; age <= MIN(track->note_count, TRACK_NOTES); age++) {
        const struct note *note = &track->notes[(track->note_count - age) % TRACK_NOTES];
        if (note->turn <= known)
            return 0;
        if (use_conflicts(&note->use, uses))
            return note->turn;
    }
    return track->horizon > known ? track->horizon : 0;
}

static void take_turn(struct track *track, struct uses uses)
{
    track->turn++;
    for (size_t i = 0; i < uses.count; i++) {
        struct note *note = &track->notes[track->note_count++ % TRACK_NOTES];
        track->horizon = note->turn;
        *note = (struct note){uses.items[i], track->turn};
    }
}

static bool check(const struct order *order, bool succeeded, struct setback *setback)
{
    return succeeded || setback_note_fault(setback, order->device->back_end->driver->error());
}

static bool try_recording(const struct order *order, const struct track *track,
                          struct driver_event **event)
{
    const struct driver *driver = order->device->back_end->driver;
    if (!*event)
        *event = driver->new_event(order->device->handle);
    return *event && driver->record(track->queue->handle, *event);
}

static bool record(const struct order *order, struct track *track, struct setback *setback)
{
    struct driver_event **event = &track->events[track->turn % TRACK_EVENTS];
    if (!check(order, TRY_TWICE(order->device, try_recording(order, track, event)), setback))
        return false;
    track->recorded = track->turn;
    return true;
}

/* An event that has been recorded again stands for a later turn, which is just as safe. */
static bool await(struct order *order, struct track *track, unsigned index, uint64_t turn,
                  struct setback *setback)
{
    struct track *other = &order->tracks[index];
    if (other->recorded < turn && !record(order, other, setback))
        return false;
    turn = index == ORDER_MAIN ? other->recorded : turn;
    const struct driver *driver = order->device->back_end->driver;
    if (!check(order,
               TRY_TWICE(order->device,
                         driver->await(track->queue->handle, other->events[turn % TRACK_EVENTS])),
               setback))
        return false;
    track->awaited[index] = turn;
    return true;
}

/* Work that must follow the last on some track loses nothing by queueing behind it. */
unsigned order_choose_side(const struct order *order, struct uses uses)
{
    unsigned oldest = ORDER_MAIN + 1;
    for (unsigned index = oldest; index < ORDER_TRACKS; index++) {
        const struct track *track = &order->tracks[index];
        if (track->turn > track->finished && find_conflict(track, track->turn - 1, uses))
            return index;
        if (track->last_used < order->tracks[oldest].last_used)
            oldest = index;
    }
    return oldest;
}

struct driver_queue *order_begin(struct order *order, unsigned track, struct uses uses,
                                 struct setback *setback)
{
    struct track *own = &order->tracks[track];
    if (!own->queue)
        own->queue = device_take_queue(order->device, setback);
    if (!own->queue)
        return NULL;
    for (unsigned index = 0; index < ORDER_TRACKS; index++) {
        const struct track *other = &order->tracks[index];
        uint64_t known = MAX(own->awaited[index], other->finished);
        uint64_t turn = index == track ? 0 : find_conflict(other, known, uses);
        if (turn > 0 && !await(order, own, index, turn, setback))
            return NULL;
    }
    take_turn(own, uses);
    own->last_used = ++order->clock;
    return own->queue->handle;
}

bool order_end(struct order *order, unsigned track, struct setback *setback)
{
    return track == ORDER_MAIN || record(order, &order->tracks[track], setback);
}

void order_note_finished(struct order *order)
{
    for (struct track *track = order->tracks; track < order->tracks + ORDER_TRACKS; track++) {
        track->finished = track->turn;
        track->last_used = 0;
    }
}
