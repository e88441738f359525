/* Gives work to a channel's queue. A short or pinned range takes one call of the driver, and all
   other boxes go through staging.h. */
#include "libgomp-offload/transfer/transfer.h"

#include "libgomp-offload/device.h"
#include "libgomp-offload/profile.h"
#include "libgomp-offload/trace/timing.h"
#include "libgomp-offload/transfer/pins.h"
#include "libgomp-offload/transfer/slots.h"
#include "libgomp-offload/transfer/staging.h"
#include "libgomp-offload/transfer/retry.h"

#include <string.h>

/* From here, a second thread is worth waking. */
enum { LONG_RANGE = SLOT_BYTES };

static bool note_fault(struct channel *channel)
{
    return setback_note_fault(channel->setback, channel->driver->error());
}

bool transfer_wait(struct channel *channel)
{
    if (channel->is_idle)
        return true;
    uint64_t began = trace_now();
    if (!channel->driver->wait(channel->queue)) {
        channel->has_failed_wait = true;
        return note_fault(channel);
    }
    channel->is_idle = true;
    trace_on_thread(
        (struct span){SPAN_WAIT, channel->device->name, channel->place, .began = began});
    if (profile_is_timed())
        timing_collect();
    return true;
}

bool transfer_launch(struct channel *channel, const struct driver_launch *launch)
{
    channel->is_idle = false;
    struct timing *timing = launch->account ? timing_start(channel) : NULL;
    if (!TRY_TWICE(channel->device, channel->driver->launch(channel->queue, launch))) {
        note_fault(channel);
        timing_cancel(timing);
        return false;
    }
    timing_stop_kernel(timing, launch);
    return true;
}

/* Passes on whether the driver took the work. */
static bool conclude(struct channel *channel, bool is_queued, struct timing *timing,
                     struct span span)
{
    channel->is_idle = false;
    if (!is_queued) {
        note_fault(channel);
        timing_cancel(timing);
        return false;
    }
    span.place = channel->place;
    timing_stop_span(timing, &span);
    return true;
}

static bool copy_directly(struct channel *channel, const struct driver_copy *copy, const char *name)
{
    struct timing *timing = timing_start_if_traced(channel);
    struct span span = {copy->to_device ? SPAN_UPLOAD : SPAN_DOWNLOAD, name, .bytes = copy->width};
    if (!conclude(channel, TRY_TWICE(channel->device, channel->driver->copy(channel->queue, copy)),
                  timing, span))
        return false;
    channel->bytes_copied += copy->width;
    profile_count_bytes(copy->to_device, copy->width);
    return true;
}

/* Drivers have no quick way to pageable memory: a slot takes up to half the time. It also leaves
   the host as it was after a failure, when the device may still be using the slot. */
static bool download_short(struct channel *channel, struct driver_copy copy, const char *name)
{
    void *host = copy.host;
    struct slot_pair *pair = slots_take(channel->device);
    if (!pair)
        return note_fault(channel);
    copy.host = pair->slots[0].memory;
    if (!copy_directly(channel, &copy, name) || !transfer_wait(channel))
        return false;
    memcpy(host, copy.host, copy.width);
    slots_give_back(pair);
    return true;
}

bool transfer_bytes(struct channel *channel, const struct driver_copy *copy)
{
    if (copy->to_device)
        return copy_directly(channel, copy, "arguments");
    return copy->width <= SLOT_BYTES
               ? download_short(channel, *copy, "results")
               : copy_directly(channel, copy, "results") && transfer_wait(channel);
}

static struct driver_copy copy_of(const struct errand *errand, const struct box *range)
{
    return (struct driver_copy){.to_device = errand->to_device,
                                .host = (void *)(uintptr_t)range->start,
                                .buffer = errand->window.buffer,
                                .offset = range->start - errand->window.base,
                                .width = range->width,
                                .rows = 1};
}

static bool move_pageable(struct channel *channel, const struct errand *errand)
{
    const struct box *range = errand->box;
    if (range->width >= LONG_RANGE || pins_exist_elsewhere())
        return staging_copy(channel, errand);
    struct driver_copy copy = copy_of(errand, range);
    if (errand->to_device)
        return copy_directly(channel, &copy, range->name);
    bool has_arrived = download_short(channel, copy, range->name);
    channel->changed_host |= has_arrived;
    return has_arrived;
}

static bool move_box(struct channel *channel, struct errand errand);

static bool move_part(struct channel *channel, struct errand errand, uint64_t begin, uint64_t end)
{
    struct box part = box_of_range(errand.box->name, begin, end);
    errand.box = &part;
    return move_box(channel, errand);
}

static bool move_box(struct channel *channel, struct errand errand)
{
    const struct box *box = errand.box;
    if (box->width == 0)
        return true;
    if (errand.is_unsure || box->axis_count > 0)
        return staging_copy(channel, &errand);
    struct box pinned = pins_find(channel->device, box);
    if (pinned.width == 0)
        return move_pageable(channel, &errand);

    struct driver_copy copy = copy_of(&errand, &pinned);
    channel->changed_host |= !errand.to_device;
    return move_part(channel, errand, box->start, pinned.start) &&
           move_part(channel, errand, box_end(&pinned), box_end(box)) &&
           copy_directly(channel, &copy, box->name);
}

bool transfer_upload(struct channel *channel, struct window window, const struct box *box)
{
    return move_box(channel, (struct errand){window, box, .to_device = true});
}

bool transfer_download(struct channel *channel, struct window window, const struct box *box)
{
    return move_box(channel, (struct errand){window, box, .to_device = false});
}

bool transfer_upload_unsure(struct channel *channel, struct window window, const struct box *box,
                            char *snapshot)
{
    return move_box(channel, (struct errand){window, box, .to_device = true, .is_unsure = true,
                                             .snapshot = snapshot});
}

bool transfer_download_changes(struct channel *channel, struct window window, const struct box *box,
                               char *snapshot)
{
    return move_box(channel, (struct errand){window, box, .is_unsure = true, .snapshot = snapshot});
}

static struct driver_address address_in(struct window window, uint64_t host)
{
    return (struct driver_address){window.buffer, host - window.base};
}

bool transfer_move(struct channel *channel, struct window to_window, uint64_t to,
                   struct window from_window, uint64_t from, uint64_t bytes)
{
    struct timing *timing = timing_start_if_traced(channel);
    bool is_queued =
        TRY_TWICE(channel->device, channel->driver->move(channel->queue, address_in(to_window, to),
                                                         address_in(from_window, from), bytes));
    return conclude(channel, is_queued, timing,
                    (struct span){SPAN_DEVICE_COPY, "copy", .bytes = bytes});
}

bool transfer_fill(struct channel *channel, struct window window, uint64_t to, uint8_t value,
                   uint64_t bytes)
{
    struct timing *timing = timing_start_if_traced(channel);
    bool is_queued =
        TRY_TWICE(channel->device,
                  channel->driver->fill(channel->queue, address_in(window, to), value, bytes));
    return conclude(channel, is_queued, timing,
                    (struct span){SPAN_DEVICE_COPY, "fill", .bytes = bytes});
}
