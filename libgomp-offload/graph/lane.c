/* Decides on which queue work runs, and when.

   Outside graphs all goes on the main queue. In a graph, kernels go on side queues, which leaves
   the main one free for copies and for the kernels that the host waits for. Where the driver can
   replay, kernels are put off until the graph ends or something needs them. */
#include "libgomp-offload/graph/lane.h"

#include "libgomp-offload/graph/lane-store.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/support.h"
#include "libgomp-offload/trace/timing.h"
#include "libgomp-offload/transfer/retry.h"

enum {
    /* A driver may keep a record of each launch until it is waited for. */
    MOST_UNCONFIRMED = 4096,
    /* Work on so much data lasts long enough for kernels to be worth starting beside it. */
    OVERLAP_BYTES = 64 << 10,
};

static _Thread_local struct {
    struct lane *lanes;
    const char *graph; /* null outside graphs */
    struct pacing pacing;
} thread;

static struct lane *find_lane(const struct device *device)
{
    struct lane *lane = thread.lanes;
    while (lane && lane->order.device != device)
        lane = lane->next;
    return lane;
}

static struct lane *take_lane(struct device *device)
{
    struct lane *lane = find_lane(device);
    if (!lane) {
        lane = lane_store_take(device);
        lane->next = thread.lanes;
        thread.lanes = lane;
    }
    return lane;
}

static void aim(struct channel *channel, const struct lane *lane, struct driver_queue *queue)
{
    channel->device = lane->order.device;
    channel->driver = channel->device->back_end->driver;
    channel->queue = queue;
    channel->is_idle = false;
}

/* Launches that were reported as started have not been, which is as bad as a failed wait. */
static bool check_loss(struct channel *channel, const struct lane *lane)
{
    if (!lane->loss.cause)
        return true;
    aim(channel, lane, lane->order.tracks[ORDER_MAIN].queue->handle);
    channel->has_failed_wait = true;
    return setback_note_fault(channel->setback, lane->loss.cause);
}

static bool begin_work(struct channel *channel, struct lane *lane, unsigned track, struct uses uses)
{
    struct driver_queue *queue = order_begin(&lane->order, track, uses, channel->setback);
    if (queue)
        aim(channel, lane, queue);
    return queue;
}

static unsigned choose_track(const struct lane *lane, struct uses uses, bool overlaps)
{
    return overlaps && !lane->is_pinned ? order_choose_side(&lane->order, uses) : ORDER_MAIN;
}

static bool start_kernel(struct channel *channel, struct lane *lane, struct uses uses,
                         const struct driver_launch *launch, bool overlaps)
{
    unsigned track = choose_track(lane, uses, overlaps);
    if (!begin_work(channel, lane, track, uses))
        return false;
    bool has_started = transfer_launch(channel, launch);
    order_end(&lane->order, track, &lane->loss);
    return has_started;
}

static void share_time(struct timing *timing, const struct run *run)
{
    struct profile_entry *accounts[DRIVER_MOST_STEPS];
    for (unsigned i = 0; i < run->count; i++)
        accounts[i] = run->steps[i].launch.account;
    timing_stop_replay(timing, accounts, run->count);
}

static void start_each(struct channel *channel, struct lane *lane)
{
    struct run *run = &lane->run;
    for (unsigned i = 0; i < run->count && !lane->loss.cause; i++)
        start_kernel(channel, lane, run_uses_of(run, i), &run->steps[i].launch, true);
}

/* The second try does without the replay. */
static void start_replay(struct channel *channel, struct lane *lane, struct driver_replay *replay,
                         bool overlaps)
{
    unsigned track = choose_track(lane, lane->run.uses, overlaps);
    if (!begin_work(channel, lane, track, lane->run.uses))
        return;
    struct timing *timing = lane->run.steps[0].launch.account ? timing_start(channel) : NULL;
    if (channel->driver->replay(channel->queue, replay)) {
        share_time(timing, &lane->run);
        order_end(&lane->order, track, &lane->loss);
        return;
    }
    char *error = retry_prepare(channel->device);
    timing_cancel(timing);
    order_end(&lane->order, track, &lane->loss);
    start_each(channel, lane);
    retry_conclude(channel->device, error, !lane->loss.cause);
}

static struct driver_replay *find_replay(struct lane *lane)
{
    const struct run *run = &lane->run;
    unsigned updates;
    struct driver_replay *replay =
        repertoire_find(&lane->repertoire, lane->order.device, run, &updates);
    if (replay && settings_get()->debug)
        say("graph '%s': replays %u launch%s on %s, having updated %u", thread.graph, run->count,
            run->count == 1 ? "" : "es", lane->order.device->name, updates);
    return replay;
}

/* Starts what has been put off. `overlaps` is whether other work is to run beside it. */
static void flush(struct lane *lane, bool overlaps)
{
    struct run *run = &lane->run;
    if (run->count == 0)
        return;
    pace_note_delay(&thread.pacing, run->count, now_ns() - lane->deferred_at);
    struct channel channel = {.place = thread.graph, .setback = &lane->loss};
    struct driver_replay *replay = find_replay(lane);
    if (replay)
        start_replay(&channel, lane, replay, overlaps);
    else
        start_each(&channel, lane);
    run_clear(run);
}

static void flush_all(bool overlaps)
{
    for (struct lane *lane = thread.lanes; lane; lane = lane->next)
        flush(lane, overlaps);
}

static bool is_long(struct uses uses)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < uses.count; i++)
        bytes += uses.items[i].end - uses.items[i].begin;
    return bytes >= OVERLAP_BYTES;
}

/* Every lane that is given work has a main queue, which is where failures are reported. */
static struct lane *open_lane(struct channel *channel, struct device *device)
{
    struct lane *lane = take_lane(device);
    struct track *main = &lane->order.tracks[ORDER_MAIN];
    if (!main->queue)
        main->queue = device_take_queue(device, channel->setback);
    return main->queue ? lane : NULL;
}

bool lane_attach(struct channel *channel, struct device *device, struct uses uses)
{
    struct lane *lane = open_lane(channel, device);
    if (!lane)
        return false;
    if (uses_conflict(uses, lane->run.uses))
        flush(lane, false);
    if (thread.graph && is_long(uses))
        flush_all(true);
    return check_loss(channel, lane) && begin_work(channel, lane, ORDER_MAIN, uses);
}

/* A trace is to show each kernel, which a replay would hide. */
static bool should_defer(const struct device *device)
{
    return thread.graph && device->back_end->driver->replay && !settings_get()->trace &&
           pace_defers(&thread.pacing);
}

static void defer(struct lane *lane, struct uses uses, const struct driver_launch *launch)
{
    if (lane->run.count == 0)
        lane->deferred_at = now_ns();
    run_add(&lane->run, uses, launch);
    if (lane->run.count == DRIVER_MOST_STEPS)
        flush(lane, false);
}

bool lane_launch(struct channel *channel, struct device *device, struct uses uses,
                 const struct driver_launch *launch)
{
    struct lane *lane = open_lane(channel, device);
    if (!lane || (lane->unconfirmed >= MOST_UNCONFIRMED && !lane->run.count && !lane_wait(channel)))
        return false;
    bool defers = should_defer(device);
    if (!defers)
        flush(lane, true);
    if (!check_loss(channel, lane))
        return false;
    lane->unconfirmed++;
    if (!defers)
        return start_kernel(channel, lane, uses, launch, thread.graph);
    defer(lane, uses, launch);
    return true;
}

bool lane_pin(struct channel *channel, struct device *device)
{
    struct use everything = {0, UINT64_MAX, .writes = true};
    if (!lane_attach(channel, device, (struct uses){&everything, 1}))
        return false;
    find_lane(device)->is_pinned = true;
    lane_store_watch(&thread.lanes);
    return true;
}

void lane_enter_graph(const char *name, struct pace *pace)
{
    thread.graph = name;
    thread.pacing = pace_begin(pace);
}

void lane_leave_graph(void)
{
    flush_all(false);
    pace_end(&thread.pacing);
    thread.graph = NULL;
}

void lane_note_unconfirmed(const struct device *device)
{
    find_lane(device)->unconfirmed++;
}

bool lane_has_unconfirmed(const struct device *device)
{
    const struct lane *lane = find_lane(device);
    return lane && lane->unconfirmed > 0;
}

/* The program's own work on the main queue takes no turn. */
static bool wait_for_lane(struct channel *channel, struct lane *lane)
{
    for (unsigned index = 0; index < ORDER_TRACKS; index++) {
        const struct track *track = &lane->order.tracks[index];
        if (!track->queue || (index != ORDER_MAIN && track->finished == track->turn))
            continue;
        aim(channel, lane, track->queue->handle);
        if (!transfer_wait(channel))
            return false;
    }
    if (!check_loss(channel, lane))
        return false;
    order_note_finished(&lane->order);
    lane->unconfirmed = 0;
    return true;
}

bool lane_wait(struct channel *channel)
{
    const struct lane *attached = find_lane(channel->device);
    struct driver_queue *queue = channel->queue;
    flush_all(false);
    for (struct lane *lane = thread.lanes; lane; lane = lane->next)
        if (!wait_for_lane(channel, lane))
            return false;
    if (attached)
        aim(channel, attached, queue);
    return true;
}

bool lane_confirm(struct channel *channel)
{
    for (const struct lane *lane = thread.lanes; lane; lane = lane->next)
        if (lane->unconfirmed > 0 || lane->is_pinned)
            return lane_wait(channel);
    return true;
}

void lane_close(void)
{
    lane_store_give_back(&thread.lanes);
}
