/* Each queue has a line of timings, which finish in order. The line stays short, since a driver
   lets the host run only so far ahead. */
#include "libgomp-offload/trace/timing.h"

#include "libgomp-offload/device.h"
#include "libgomp-offload/process.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/support.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { COLLECTION_INTERVAL = 32 };

struct timing {
    struct line *line;
    struct driver_timer *timer;
    uint64_t queued;  /* by the host's clock */
    struct span span; /* owns its name and its place */
    struct profile_entry **accounts;
    size_t account_count;
    bool continues;
    struct timing *next;
};

struct line {
    const struct device *device;
    const struct driver *driver;
    struct driver_queue *queue;
    struct timing *first, **last_link, *spares;
    unsigned stop_count, track;
    uint64_t last_ended;
    struct clock *clock;
    struct line *next;
};

/* What the lines of one device share. */
struct clock {
    int64_t lag; /* behind the host's */
    bool is_set;
    unsigned line_count;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct line *lines;

static struct clock *find_clock(const struct device *device)
{
    for (const struct line *line = lines; line; line = line->next)
        if (line->device == device)
            return line->clock;
    return new_zeroed(1, sizeof(struct clock));
}

static struct line *add_line(const struct channel *channel)
{
    struct line *line = new_zeroed(1, sizeof *line);
    *line = (struct line){channel->device,
                          channel->driver,
                          channel->queue,
                          .last_link = &line->first,
                          .clock = find_clock(channel->device),
                          .next = lines};
    unsigned number = line->clock->line_count++;
    if (settings_get()->trace) {
        char *name = new_text("%s queue %u", line->device->name, number);
        line->track = trace_new_track(name);
        free(name);
    }
    return lines = line;
}

static struct timing *take_timing(const struct channel *channel)
{
    struct line *line = lines;
    while (line && line->queue != channel->queue)
        line = line->next;
    if (!line)
        line = add_line(channel);
    struct timing *timing = line->spares;
    if (timing) {
        line->spares = timing->next;
        return timing;
    }
    timing = new_zeroed(1, sizeof *timing);
    timing->line = line;
    return timing;
}

static void recycle(struct timing *timing)
{
    struct line *line = timing->line;
    free((char *)timing->span.name);
    free((char *)timing->span.place);
    free(timing->accounts);
    *timing = (struct timing){line, timing->timer, .next = line->spares};
    line->spares = timing;
}

static void discard(struct timing *timing)
{
    pthread_mutex_lock(&lock);
    recycle(timing);
    pthread_mutex_unlock(&lock);
}

struct timing *timing_start(const struct channel *channel)
{
    pthread_mutex_lock(&lock);
    struct timing *timing = take_timing(channel);
    pthread_mutex_unlock(&lock);
    if (!timing->timer)
        timing->timer = channel->driver->new_timer(channel->device->handle);
    timing->queued = now_ns();
    if (timing->timer && channel->driver->start_timer(channel->queue, timing->timer))
        return timing;
    discard(timing);
    return NULL;
}

struct timing *timing_start_if_traced(const struct channel *channel)
{
    return settings_get()->trace ? timing_start(channel) : NULL;
}

/* Work begins after it was queued, and has ended by now. Keeping the lag between these bounds finds
   it to within microseconds, and follows the clocks as they drift. */
static void put_on_host_clock(struct timing *timing, int64_t began, int64_t ended)
{
    struct line *line = timing->line;
    struct clock *clock = line->clock;
    int64_t least = (int64_t)timing->queued - began, most = (int64_t)now_ns() - ended;
    clock->lag = clock->is_set ? MAX(MIN(clock->lag, most), least) : least;
    clock->is_set = true;
    timing->span.began = MAX((uint64_t)(began + clock->lag), line->last_ended);
    line->last_ended = timing->span.ended = MAX((uint64_t)(ended + clock->lag), timing->span.began);
}

/* Each kernel gets a share in proportion to what it took when it ran by itself. */
static void share_out(const struct timing *timing, uint64_t ns)
{
    double total = 0;
    for (size_t i = 0; i < timing->account_count; i++)
        total += (double)profile_best_ns(timing->accounts[i]) + 1;
    for (size_t i = 0; i < timing->account_count; i++) {
        double share = ((double)profile_best_ns(timing->accounts[i]) + 1) / total;
        profile_add_time(timing->accounts[i], (uint64_t)(share * (double)ns), TIME_OF_SHARE);
    }
}

static void add_to_trace(struct timing *timing, int64_t began, int64_t ended)
{
    put_on_host_clock(timing, began, ended);
    struct span span = timing->span;
    span.device = timing->line->device->name;
    if (timing->account_count > 0) {
        const struct loop *loop = profile_loop_of(timing->accounts[0]);
        span.name = loop->name;
        span.place = loop->place;
    }
    trace_on_track(timing->line->track, &span);
}

static void report(struct timing *timing, int64_t began, int64_t ended)
{
    uint64_t ns = (uint64_t)MAX(ended - began, 0);
    if (timing->account_count == 1)
        profile_add_time(timing->accounts[0], ns,
                         timing->continues ? TIME_OF_SEQUEL : TIME_OF_LAUNCH);
    else
        share_out(timing, ns);
    if (timing->line->track)
        add_to_trace(timing, began, ended);
}

static void collect_line(struct line *line)
{
    for (struct timing *timing; (timing = line->first); recycle(timing)) {
        int64_t began, ended;
        enum timer_state state = line->driver->read_timer(timing->timer, &began, &ended);
        if (state == TIMER_RUNNING)
            return;
        if (state == TIMER_READ)
            report(timing, began, ended);
        line->first = timing->next;
    }
    line->last_link = &line->first;
}

void timing_collect(void)
{
    if (process_lost_threads() || process_is_ending())
        return;
    pthread_mutex_lock(&lock);
    for (struct line *line = lines; line; line = line->next)
        collect_line(line);
    pthread_mutex_unlock(&lock);
}

static void stop(struct timing *timing)
{
    struct line *line = timing->line;
    if (!line->driver->stop_timer(line->queue, timing->timer)) {
        discard(timing);
        return;
    }
    pthread_mutex_lock(&lock);
    timing->next = NULL;
    *line->last_link = timing;
    line->last_link = &timing->next;
    if (++line->stop_count % COLLECTION_INTERVAL == 0)
        collect_line(line);
    pthread_mutex_unlock(&lock);
}

void timing_stop_replay(struct timing *timing, struct profile_entry *const *accounts, size_t count)
{
    if (!timing)
        return;
    timing->accounts = new_zeroed(count, sizeof(struct profile_entry *));
    memcpy(timing->accounts, accounts, count * sizeof(struct profile_entry *));
    timing->account_count = count;
    stop(timing);
}

void timing_stop_kernel(struct timing *timing, const struct driver_launch *launch)
{
    if (timing)
        timing->continues = launch->continues;
    timing_stop_replay(timing, &launch->account, 1);
}

static char *copy_text(const char *text)
{
    return text ? new_text("%s", text) : NULL;
}

void timing_stop_span(struct timing *timing, const struct span *span)
{
    if (!timing)
        return;
    timing->span = *span;
    timing->span.name = copy_text(span->name);
    timing->span.place = copy_text(span->place);
    stop(timing);
}

void timing_cancel(struct timing *timing)
{
    if (!timing)
        return;
    timing->line->driver->stop_timer(timing->line->queue, timing->timer);
    discard(timing);
}
