/* Several threads take pieces in turn. Each packs or unpacks one while the device copies another.
   They share the channel's queue, which keeps the copy in order with the other work there. */
#include "libgomp-offload/transfer/staging.h"

#include "libgomp-offload/profile.h"
#include "libgomp-offload/trace/timing.h"
#include "libgomp-offload/transfer/crew.h"
#include "libgomp-offload/transfer/packing.h"
#include "libgomp-offload/transfer/slots.h"
#include "libgomp-offload/transfer/retry.h"

#include <errno.h>
#include <string.h>
#include <sys/param.h>

/* From measurements on an H100 behind PCIe 5. */
enum {
    ENOUGH_THREADS = 8,     /* to fill the link, where the host's memory is quick */
    THREAD_BYTES = 1 << 20, /* the least work that is worth waking a thread for */
    EXTRA_BYTES = 16 << 20, /* the same for further threads, which need further slots */
    PIECES_FOR_EACH = 2,
    MANY_RUNS = 4096,
};

struct staging {
    struct errand errand;
    struct cutting cutting;
    struct pool_block relay; /* if it has a buffer, pieces are packed and unpacked on the device */
    _Atomic uint64_t next_piece;
    _Atomic bool has_failed, changed_host;

    pthread_mutex_t lock;
    struct channel *channel;
    struct slot_pair *pairs;
};

static bool note_fault(struct staging *staging, bool was_waiting)
{
    struct channel *channel = staging->channel;
    pthread_mutex_lock(&staging->lock);
    staging->has_failed = true;
    channel->has_failed_wait |= was_waiting;
    setback_note_fault(channel->setback, channel->driver->error());
    pthread_mutex_unlock(&staging->lock);
    return false;
}

static bool note_refusal(struct staging *staging)
{
    const char *error = strerrorname_np(errno);
    pthread_mutex_lock(&staging->lock);
    staging->has_failed = true;
    setback_note(staging->channel->setback, "allow that system call",
                 "copying '%s' needs process_vm_readv, which failed with %s",
                 staging->errand.box->name, error);
    pthread_mutex_unlock(&staging->lock);
    return false;
}

static bool claim(struct staging *staging, struct piece *piece)
{
    uint64_t number = staging->next_piece++;
    if (staging->has_failed || number >= staging->cutting.piece_count)
        return false;
    *piece = cutting_piece(&staging->cutting, number);
    return true;
}

/* One relay serves all pieces, since the queue keeps their steps in order. */
static bool enqueue(const struct staging *staging, const struct piece *piece, void *memory)
{
    const struct channel *channel = staging->channel;
    const struct errand *errand = &staging->errand;
    struct driver_copy shaped = {errand->to_device,     memory,
                                 errand->window.buffer, piece->start - errand->window.base,
                                 piece->width,          piece->rows.count,
                                 piece->rows.pitch,     piece->planes.count,
                                 piece->planes.pitch,   staging->relay.buffer};
    if (!shaped.packed)
        return channel->driver->copy(channel->queue, &shaped);
    struct driver_copy flat = {errand->to_device, memory, shaped.packed,
                               .width = piece_bytes(piece), .rows = 1};
    return channel->driver->copy(channel->queue, errand->to_device ? &flat : &shaped) &&
           channel->driver->copy(channel->queue, errand->to_device ? &shaped : &flat);
}

static bool submit(struct staging *staging, const struct piece *piece, const struct slot *slot)
{
    struct channel *channel = staging->channel;
    pthread_mutex_lock(&staging->lock);
    bool succeeded =
        TRY_TWICE(channel->device, enqueue(staging, piece, slot->memory) &&
                                       channel->driver->record(channel->queue, slot->copied));
    channel->bytes_copied += succeeded ? piece_bytes(piece) : 0;
    pthread_mutex_unlock(&staging->lock);
    return succeeded || note_fault(staging, false);
}

static bool wait_for_slot(struct staging *staging, const struct slot *slot)
{
    return staging->channel->driver->wait_for_event(slot->copied) || note_fault(staging, true);
}

static char *snapshot_of(const struct errand *errand, const struct piece *piece)
{
    return errand->snapshot + (piece->start - errand->box->start);
}

static bool fill(struct staging *staging, const struct piece *piece, char *memory)
{
    const struct errand *errand = &staging->errand;
    if (!errand->is_unsure)
        piece_pack(piece, memory);
    else if (!piece_peek(piece, memory))
        return note_refusal(staging);
    if (errand->snapshot)
        piece_unpack(piece, snapshot_of(errand, piece), memory);
    return true;
}

static void empty(struct staging *staging, const struct piece *piece, const char *memory)
{
    staging->changed_host = true;
    if (staging->errand.is_unsure)
        piece_unpack_changes(piece, snapshot_of(&staging->errand, piece), memory);
    else
        piece_unpack(piece, (char *)(uintptr_t)piece->start, memory);
}

/* In both directions, a failure ends the loop at the next claim. */
static void upload(struct staging *staging, struct piece piece, const struct slot slots[2])
{
    uint64_t turn = 0;
    do {
        const struct slot *slot = &slots[turn % 2];
        if ((turn++ < 2 || wait_for_slot(staging, slot)) && fill(staging, &piece, slot->memory))
            submit(staging, &piece, slot);
    } while (claim(staging, &piece));
}

static void download(struct staging *staging, struct piece piece, const struct slot slots[2])
{
    bool is_coming = submit(staging, &piece, &slots[0]);
    for (unsigned turn = 0; is_coming; turn = 1 - turn) {
        struct piece arriving = piece;
        is_coming = claim(staging, &piece) && submit(staging, &piece, &slots[1 - turn]);
        if (wait_for_slot(staging, &slots[turn]) && !staging->has_failed)
            empty(staging, &arriving, slots[turn].memory);
    }
}

static void work(void *argument)
{
    struct staging *staging = argument;
    struct piece piece;
    if (!claim(staging, &piece))
        return;
    struct slot_pair *pair = slots_take(staging->channel->device);
    if (!pair) {
        note_fault(staging, false);
        return;
    }
    pthread_mutex_lock(&staging->lock);
    pair->next = staging->pairs;
    staging->pairs = pair;
    pthread_mutex_unlock(&staging->lock);
    (staging->errand.to_device ? upload : download)(staging, piece, pair->slots);
}

/* A sparse run costs the host a cache line, however narrow it is. */
static unsigned count_threads(const struct box *box)
{
    uint64_t effort =
        MIN(box_count_runs(box) * MAX(box->width, CACHE_LINE), box_end(box) - box->start);
    uint64_t threads = MAX(MIN(effort / THREAD_BYTES, ENOUGH_THREADS), effort / EXTRA_BYTES);
    return (unsigned)MIN(MAX(threads, 1), crew_size());
}

static struct cutting cut_for_threads(const struct box *box, uint64_t threads)
{
    uint64_t bytes = box_count_runs(box) * box->width;
    uint64_t share =
        threads > 1 ? roundup(howmany(bytes, threads * PIECES_FOR_EACH), CACHE_LINE) : bytes;
    return cutting_plan(box, MIN(share, SLOT_BYTES));
}

/* Each narrow row would cross the link by itself. */
static void take_relay(struct staging *staging)
{
    const struct piece *step = &staging->cutting.step;
    const char *error;
    if (step->width < CACHE_LINE && step->rows.count * step->planes.count >= MANY_RUNS)
        staging->relay = pool_take(&staging->channel->device->pool, piece_bytes(step), &error);
}

static void run_crew(struct staging *staging, unsigned threads)
{
    struct channel *channel = staging->channel;
    const struct errand *errand = &staging->errand;
    uint64_t before = channel->bytes_copied;
    struct timing *timing = timing_start_if_traced(channel);
    channel->is_idle = false;
    crew_run(work, staging, threads);
    struct span span = {errand->to_device ? SPAN_UPLOAD : SPAN_DOWNLOAD, errand->box->name,
                        channel->place, .bytes = channel->bytes_copied - before};
    timing_stop_span(timing, &span);
    profile_count_bytes(errand->to_device, span.bytes);
    channel->changed_host |= staging->changed_host;
}

/* Earlier work is waited for first, so that not all the threads do that. After a failed wait the
   device may still be using the slots, so they are abandoned. */
bool staging_copy(struct channel *channel, const struct errand *errand)
{
    unsigned threads = count_threads(errand->box);
    if (threads > 1 && !transfer_wait(channel))
        return false;
    struct staging staging = {*errand, cut_for_threads(errand->box, threads),
                              .lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP, .channel = channel};
    take_relay(&staging);
    run_crew(&staging, threads);
    if (!transfer_wait(channel))
        return false;
    slots_give_back(staging.pairs);
    if (staging.relay.buffer)
        pool_give_back(&channel->device->pool, staging.relay);
    return !staging.has_failed;
}
