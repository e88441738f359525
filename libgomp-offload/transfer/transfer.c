/* Moves boxes. Ranges and sparse or wide rows go straight between the device and the program's
   memory. What needs the host's attention byte by byte passes through a staging buffer. */
#include "libgomp-offload/transfer/transfer.h"

#include "libgomp-offload/peek.h"
#include "libgomp-offload/profile.h"
#include "libgomp-offload/support.h"
#include "libgomp-offload/trace/timing.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    STAGING_BYTES = 4 << 20,
    WIDE_ROW = 512, /* from here, a device copies rows about as fast as a range */
};

static char *host_pointer(uint64_t address)
{
    return (char *)(uintptr_t)address;
}

static uint64_t smaller(uint64_t one, uint64_t other)
{
    return one < other ? one : other;
}

static char *staging(struct channel *channel, uint64_t bytes)
{
    if (channel->staging_bytes < bytes) {
        free(channel->staging);
        channel->staging = new_zeroed(bytes, 1);
        channel->staging_bytes = bytes;
    }
    return channel->staging;
}

void channel_close(struct channel *channel)
{
    free(channel->staging);
}

bool transfer_wait(struct channel *channel)
{
    if (channel->driver->wait(channel->queue))
        return true;
    channel->has_failed_wait = true;
    return setback_note_fault(channel->setback, channel->driver->error());
}

bool transfer_launch(struct channel *channel, const struct driver_launch *launch)
{
    struct timing *timing = launch->account ? timing_start(channel) : NULL;
    if (!channel->driver->launch(channel->queue, launch)) {
        setback_note_fault(channel->setback, channel->driver->error());
        timing_cancel(timing);
        return false;
    }
    timing_stop_kernel(timing, launch);
    return true;
}

bool transfer_bytes(struct channel *channel, const struct driver_copy *copy)
{
    if (!channel->driver->copy(channel->queue, copy))
        return setback_note_fault(channel->setback, channel->driver->error());
    channel->bytes_copied += copy->width * copy->rows;
    profile_count_bytes(copy->to_device, copy->width * copy->rows);
    return true;
}

static bool copy_and_wait(struct channel *channel, struct driver_copy range)
{
    range.rows = 1;
    return transfer_bytes(channel, &range) && transfer_wait(channel);
}

static bool fetch_to_staging(struct channel *channel, struct driver_buffer *buffer, uint64_t offset,
                             uint64_t bytes)
{
    return copy_and_wait(channel, (struct driver_copy){.host = staging(channel, bytes),
                                                       .buffer = buffer,
                                                       .offset = offset,
                                                       .width = bytes});
}

/* Fetches the gaps too, and leaves them in the staging buffer. */
static bool scatter_rows(struct channel *channel, const struct driver_copy *rows)
{
    uint64_t batch = STAGING_BYTES / rows->pitch;
    for (uint64_t first = 0; first < rows->rows; first += batch) {
        uint64_t count = smaller(batch, rows->rows - first), skipped = first * rows->pitch;
        if (!fetch_to_staging(channel, rows->buffer, rows->offset + skipped,
                              (count - 1) * rows->pitch + rows->width))
            return false;
        channel->changed_host = true;
        for (uint64_t at = 0; at < count * rows->pitch; at += rows->pitch)
            memcpy((char *)rows->host + skipped + at, channel->staging + at, rows->width);
    }
    return true;
}

static bool download_rows(struct channel *channel, const struct driver_copy *rows)
{
    if (rows->rows > 1 && rows->width < WIDE_ROW && box_gap_is_cheap(rows->width, rows->pitch))
        return scatter_rows(channel, rows);
    channel->changed_host = true;
    return transfer_bytes(channel, rows);
}

/* Moves `rows` from each place that the axes step to. */
static bool repeat_rows(struct channel *channel, struct driver_copy rows,
                        const struct box_axis *axes, unsigned axis_count)
{
    if (axis_count == 0)
        return (rows.to_device ? transfer_bytes : download_rows)(channel, &rows);
    const struct box_axis *axis = &axes[axis_count - 1];
    for (uint64_t i = 0; i < axis->count; i++) {
        if (!repeat_rows(channel, rows, axes, axis_count - 1))
            return false;
        rows.host = (char *)rows.host + axis->pitch;
        rows.offset += axis->pitch;
    }
    return true;
}

/* The driver takes one axis in each call, so it gets the longest. */
static bool move_box(struct channel *channel, struct window window, const struct box *box,
                     bool to_device)
{
    struct box_axis longest = {.count = 1}, others[BOX_MAX_AXES];
    for (unsigned i = 0; i < box->axis_count; i++) {
        bool is_longer = box->axes[i].count > longest.count;
        others[i] = is_longer ? longest : box->axes[i];
        longest = is_longer ? box->axes[i] : longest;
    }
    struct driver_copy rows = {.to_device = to_device,
                               .host = host_pointer(box->start),
                               .buffer = window.buffer,
                               .offset = box->start - window.base,
                               .width = box->width,
                               .rows = longest.count,
                               .pitch = longest.pitch};
    return repeat_rows(channel, rows, others, box->axis_count);
}

bool transfer_upload(struct channel *channel, struct window window, const struct box *box)
{
    return move_box(channel, window, box, true);
}

bool transfer_download(struct channel *channel, struct window window, const struct box *box)
{
    return move_box(channel, window, box, false);
}

static bool upload_unsure_range(struct channel *channel, struct window window,
                                const struct box *range, char *snapshot)
{
    for (uint64_t done = 0; done < range->width; done += STAGING_BYTES) {
        uint64_t bytes = smaller(STAGING_BYTES, range->width - done);
        struct driver_copy piece = {.to_device = true,
                                    .host = snapshot ? snapshot + done : staging(channel, bytes),
                                    .buffer = window.buffer,
                                    .offset = range->start + done - window.base,
                                    .width = bytes};
        if (!peek_pages(piece.host, range->start + done, piece.width))
            return setback_note(channel->setback, "allow that system call",
                                "copying '%s' needs process_vm_readv, which failed with %s",
                                range->name, strerrorname_np(errno));
        if (!copy_and_wait(channel, piece))
            return false;
    }
    return true;
}

/* Unchanged bytes go to a dummy, since a branch on each would be hard to predict. */
static void write_changes(char *host, const char *now, const char *before, uint64_t bytes)
{
    enum { BLOCK = 64 };
    char dummy;
    for (uint64_t block = 0; block < bytes; block += BLOCK) {
        uint64_t end = smaller(block + BLOCK, bytes);
        if (memcmp(now + block, before + block, end - block) != 0)
            for (uint64_t i = block; i < end; i++)
                *(now[i] != before[i] ? host + i : &dummy) = now[i];
    }
}

static bool download_changed_range(struct channel *channel, struct window window,
                                   const struct box *range, char *snapshot)
{
    for (uint64_t done = 0; done < range->width; done += STAGING_BYTES) {
        uint64_t address = range->start + done, bytes = smaller(STAGING_BYTES, range->width - done);
        if (!fetch_to_staging(channel, window.buffer, address - window.base, bytes))
            return false;
        channel->changed_host = true;
        write_changes(host_pointer(address), channel->staging, snapshot + done, bytes);
        memcpy(snapshot + done, channel->staging, bytes);
    }
    return true;
}

typedef bool range_mover(struct channel *channel, struct window window, const struct box *range,
                         char *snapshot);

static bool move_runs(struct channel *channel, struct window window, const struct box *box,
                      char *snapshot, range_mover *move)
{
    for (uint64_t run = 0; run < box_count_runs(box); run++) {
        uint64_t start = box_run_start(box, run);
        struct box range = box_of_range(box->name, start, start + box->width);
        if (!move(channel, window, &range, snapshot ? snapshot + (start - box->start) : NULL))
            return false;
    }
    return true;
}

bool transfer_upload_unsure(struct channel *channel, struct window window, const struct box *box,
                            char *snapshot)
{
    return move_runs(channel, window, box, snapshot, upload_unsure_range);
}

bool transfer_download_changes(struct channel *channel, struct window window, const struct box *box,
                               char *snapshot)
{
    return move_runs(channel, window, box, snapshot, download_changed_range);
}

static struct driver_address address_in(struct window window, uint64_t host)
{
    return (struct driver_address){window.buffer, host - window.base};
}

bool transfer_move(struct channel *channel, struct window to_window, uint64_t to,
                   struct window from_window, uint64_t from, uint64_t bytes)
{
    return channel->driver->move(channel->queue, address_in(to_window, to),
                                 address_in(from_window, from), bytes) ||
           setback_note_fault(channel->setback, channel->driver->error());
}

bool transfer_fill(struct channel *channel, struct window window, uint64_t to, uint8_t value,
                   uint64_t bytes)
{
    return channel->driver->fill(channel->queue, address_in(window, to), value, bytes) ||
           setback_note_fault(channel->setback, channel->driver->error());
}
