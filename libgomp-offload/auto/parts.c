/* A part's time is multiplied by up to 128, and so is all that held it up: a hiccup, or the
   milliseconds that threads which share a core add to every part, however small. */
#include "libgomp-offload/auto/parts.h"

#include "codegen/plan/part.h"
#include "libgomp-offload/chunks.h"
#include "libgomp-offload/host.h"
#include "libgomp-offload/sums.h"
#include "libgomp-offload/support.h"

#include <math.h>
#include <sys/param.h>

enum {
    /* The first is so small a share, and the later ones double. */
    FIRST_PART = 128,
    LARGEST_PART = 8,
    LEAST_ITERATIONS_PER_THREAD = 2,
    /* The estimate of a loop that has not been timed may be so many times too low. */
    UNCERTAINTY = 64,
    /* A part counts if it takes so many times as long as threads with no work. */
    LEAST_OVER_DELAY = 4,
    /* A check is left out if the least part would take so many times as long as it should. */
    MOST_CHECKING_EXCESS = 4,
};

/* Of the cost of moving: how long a check should take. */
static const double checking_share = 1.0 / 32;

/* Each part would have copies of the accumulators. */
bool parts_are_worthwhile(const struct launch *launch, double cost)
{
    const struct prospect *prospect = &launch->prospect;
    return !speeds_know_host(&launch->loop->speeds) && !launch->verification &&
           (double)sums_bytes(launch->plan) * LARGEST_PART < prospect->host_ns &&
           prospect->host_ns * UNCERTAINTY - prospect->copy_ns > cost;
}

static double count_least_part(void)
{
    return (double)host_thread_count() * LEAST_ITERATIONS_PER_THREAD;
}

/* The iterations that should take so long, or 0 if there can be no such check. */
static double count_checking_part(const struct launch *launch, double ns)
{
    double host_ns = launch->loop->speeds.host_time * launch->effort.ns;
    double count = host_ns > 0 ? (double)launch->plan->counts[0] * (ns / host_ns) : 0;
    return count * MOST_CHECKING_EXCESS < count_least_part() ? 0 : count;
}

bool parts_can_check(const struct launch *launch, double cost)
{
    return count_checking_part(launch, checking_share * cost) > 0;
}

static bool is_alone(const struct launch *launch)
{
    return launch->race_entry.way == RACE_ALONE;
}

bool parts_confirm(struct parts *parts, const struct launch *launch, double cost)
{
    bool has_begun = launch->done_count > 0;
    double least_ns =
        has_begun && !is_alone(launch) ? LEAST_OVER_DELAY * (double)chunks_time_empty_team() : 0;
    if (parts->latest_ns < least_ns)
        return false;
    double checking_ns = fmax(checking_share * cost, least_ns);
    parts->checking_count = count_checking_part(launch, checking_ns);
    /* A check may end sooner than was foreseen. */
    return has_begun && (parts->checking_count == 0 || 2 * parts->checked_ns >= checking_ns);
}

/* Returns how long it took, or 0 in a race, which has its own clock and no parts. */
static double run_part(struct launch *launch, uint64_t count)
{
    const struct plan *whole = launch->plan;
    struct tile tile = tile_after(whole, launch->done_count);
    tile.counts[0] = MIN(count, tile.counts[0]);
    struct plan *part = tile.counts[0] < whole->counts[0] ? part_new(whole, &tile) : NULL;
    double estimated_ns = launch->effort.ns * ((double)tile.counts[0] / (double)whole->counts[0]);
    uint64_t began = now_ns();
    const struct brief *brief = host_run(launch->descriptor, part ? part : whole, launch->slots,
                                         estimated_ns, is_alone(launch));
    double ns = launch->race_entry.race ? 0 : (double)(now_ns() - began);
    launch->brief = part ? NULL : brief;
    if (!launch->race_entry.race)
        speeds_note_host(&launch->loop->speeds, estimated_ns, ns);
    launch->done_count += tile.counts[0];
    if (part)
        part_free(part);
    return ns;
}

void parts_run_next(struct parts *parts, struct launch *launch)
{
    uint64_t all = launch->plan->counts[0];
    double count = (double)MIN(MAX(launch->done_count, all / FIRST_PART), all / LARGEST_PART);
    bool is_check = parts->checking_count > 0;
    count = is_check ? fmin(count, parts->checking_count) : count;
    double ns = run_part(launch, (uint64_t)fmax(count, count_least_part()));
    *parts = (struct parts){ns, .checked_ns = is_check ? parts->checked_ns + ns : 0};
}

void parts_run_as_one(struct launch *launch)
{
    run_part(launch, UINT64_MAX);
}
