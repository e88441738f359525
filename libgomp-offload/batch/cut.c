/* Takes as many iterations of the outer loop as fit. Where not even one does, it takes a band of
   them and cuts the next level in the same way. */
#include "libgomp-offload/batch/cut.h"

#include "libgomp-offload/batch/demand.h"
#include "libgomp-offload/independence.h"
#include "libgomp-offload/offload.h"
#include "libgomp-offload/support.h"

#include <sys/param.h>

enum {
    MOST_BATCHES = 1 << 16,
    PRECISION = 8,  /* a batch is within one part in this many of the largest possible */
    HOST_SHARE = 8, /* the host takes at most one iteration in this many */
};

struct cutting {
    const struct launch *launch;
    const struct device_limits *limits;
    struct batches batches;
    unsigned level_count; /* that may be cut */
    bool keeps_order;     /* a band must be one iteration high */
    uint64_t host_allowance;
    struct fit {
        uint64_t count;
        struct demand demand;
    } latest[PLAN_MAX_LEVELS];
};

struct plan *cut_part(const struct launch *launch, const struct tile *tile)
{
    struct plan *part = part_new(launch->plan, tile);
    part_tighten(part, launch->memory->read);
    return part;
}

static struct fit measure(const struct cutting *cutting, struct tile tile, unsigned level,
                          uint64_t count)
{
    tile.counts[level] = count;
    struct plan *part = cut_part(cutting->launch, &tile);
    struct fit fit = {count, demand_find(part, &cutting->launch->facts, cutting->limits)};
    part_free(part);
    return fit;
}

static bool fits(const struct cutting *cutting, const struct fit *fit, uint64_t room)
{
    return fit->demand.bytes <= room &&
           fit->demand.largest_block <= cutting->limits->max_allocation_bytes;
}

/* About the most of the tile's indexes at `level` that fit, or none. Each trial may scan index
   arrays, so it starts from the last answer, and from below where there is none. */
static struct fit search(struct cutting *cutting, const struct tile *tile, unsigned level,
                         uint64_t room, struct fit last)
{
    struct fit best = {0};
    uint64_t too_many = tile->counts[level] + 1, count = MAX(last.count, 1);
    while (too_many - best.count > 1 + best.count / PRECISION) {
        struct fit trial = measure(cutting, *tile, level, MIN(count, too_many - 1));
        if (!fits(cutting, &trial, room)) {
            too_many = trial.count;
            cutting->batches.obstacle = trial.demand.largest_name;
        } else {
            best = trial;
        }
        if (best.count == last.count && last.count > 0 &&
            best.demand.bytes >= last.demand.bytes - last.demand.bytes / PRECISION)
            break;
        count = best.count ? MIN(2 * best.count, (best.count + too_many + 1) / 2) : 1;
    }
    /* A small rest would be a launch of its own, and perhaps another kernel. */
    bool is_nearly_all = too_many > tile->counts[level] && best.count < tile->counts[level] &&
                         tile->counts[level] - best.count <= best.count / PRECISION;
    struct fit all = is_nearly_all ? measure(cutting, *tile, level, tile->counts[level]) : best;
    return fits(cutting, &all, room) ? all : best;
}

static void append(struct batches *batches, struct batch batch)
{
    batches->items = make_room(batches->items, batches->count, sizeof batch);
    batches->items[batches->count++] = batch;
}

static bool cut_level(struct cutting *cutting, struct tile tile, unsigned level);

/* These three add batches for the first of the tile's indexes at `level`, and return how many. */

static uint64_t take_batch(struct cutting *cutting, struct tile tile, unsigned level)
{
    struct batches *batches = &cutting->batches;
    struct fit fit = search(cutting, &tile, level, batches->room, cutting->latest[level]);
    if (fit.count == 0)
        return 0;
    cutting->latest[level] = fit;
    tile.counts[level] = fit.count;
    append(batches, (struct batch){tile, false});
    batches->array_bytes += fit.demand.array_bytes;
    batches->written_bytes += fit.demand.written_bytes;
    return fit.count;
}

/* Half of the room goes to its height, which suits a transposition. */
static uint64_t take_band(struct cutting *cutting, struct tile tile, unsigned level)
{
    if (level + 1 == cutting->level_count)
        return 0;
    struct tile column = tile;
    for (unsigned inner = level + 1; inner < cutting->level_count; inner++)
        column.counts[inner] = 1;
    column.counts[level] = cutting->keeps_order ? 1 : tile.counts[level];
    struct fit height = search(cutting, &column, level, cutting->batches.room / 2, (struct fit){0});
    tile.counts[level] = MAX(height.count, 1);
    size_t count_before = cutting->batches.count;
    cutting->batches.are_plain = false;
    if (cut_level(cutting, tile, level + 1))
        return tile.counts[level];
    cutting->batches.count = count_before;
    return 0;
}

/* A run of such iterations doubles, so that a hopeless launch is soon given up. */
static uint64_t take_edge(struct cutting *cutting, struct tile tile, unsigned level)
{
    struct batches *batches = &cutting->batches;
    struct batch *last = batches->count ? &batches->items[batches->count - 1] : NULL;
    bool continues = last && last->is_for_host;
    tile.counts[0] = MIN(tile.counts[0], continues ? last->tile.counts[0] : 1);
    if (level > 0 || tile.counts[0] > cutting->host_allowance)
        return 0;
    cutting->host_allowance -= tile.counts[0];
    batches->are_plain = false;
    if (continues)
        last->tile.counts[0] += tile.counts[0];
    else
        append(batches, (struct batch){tile, true});
    return tile.counts[0];
}

static bool cut_level(struct cutting *cutting, struct tile tile, unsigned level)
{
    while (tile.counts[level] > 0) {
        uint64_t count = take_batch(cutting, tile, level);
        count = count ? count : take_band(cutting, tile, level);
        count = count ? count : take_edge(cutting, tile, level);
        if (count == 0 || cutting->batches.count > MOST_BATCHES)
            return false;
        tile.firsts[level] += count;
        tile.counts[level] -= count;
    }
    return true;
}

static bool depends_on_order(const struct plan *plan)
{
    for (unsigned i = 0; i < plan->reduction_count; i++)
        if (reduction_is_ordered(plan->reductions[i].kind))
            return true;
    for (unsigned i = 0; i < plan->accumulator_count; i++)
        if (accumulator_is_ordered(&plan->accumulators[i]))
            return true;
    return false;
}

/* The host can take over only at the start of an outer iteration. */
static bool may_cut_inner_levels(const struct plan *plan)
{
    return !offload_may_be_void(plan) || independence_is_repeatable(plan);
}

static bool has_whole_inner_levels(const struct plan *plan, const struct tile *tile)
{
    for (unsigned level = 1; level < plan->level_count; level++)
        if (tile->counts[level] != plan->counts[level])
            return false;
    return true;
}

struct batches cut_batches(const struct launch *launch, const struct device *device,
                           const struct tile *tile, uint64_t room)
{
    const struct plan *plan = launch->plan;
    struct cutting cutting = {
        launch,
        &device->description.limits,
        {.room = room, .are_plain = true, .obstacle = ""},
        may_cut_inner_levels(plan) ? launch->facts.parallel_levels : 1,
        depends_on_order(plan),
        .host_allowance = has_whole_inner_levels(plan, tile) ? tile->counts[0] / HOST_SHARE : 0};
    if (!cut_level(&cutting, *tile, 0))
        cutting.batches.count = 0;
    return cutting.batches;
}
