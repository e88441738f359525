/* A region that no mirror covers gets a new one, which absorbs those that it overlaps. Everything
   finds its mirror by host address, so overlapping arrays overlap on the device too. */
#include "libgomp-offload/residence/placement.h"

#include "libgomp-offload/residence/parcels.h"
#include "libgomp-offload/support.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    /* A window starts on the second, give or take its host address modulo the first. Large blocks
       from malloc are 16 bytes into a page, which would make a GPU write half sectors. */
    KEPT_ALIGNMENT = AIR_WIDE_BYTES,
    ALIGNMENT = 256,
    /* Beyond these, keeping track costs more than copying again. */
    MOST_MIRRORS = 1024,
    MOST_SEGMENTS = 1 << 14,
    MOST_SHED = 16,
};

static struct mirror_list *resident(void)
{
    return &residence_of_thread()->holdings.mirrors;
}

static bool is_movable(const struct mirror *mirror, const struct device *device)
{
    return mirror->device == device && !mirror->is_fixed;
}

static struct mirror *find_victim(const struct device *device)
{
    struct mirror *oldest = NULL;
    EACH_MIRROR(mirror, *resident())
        if (is_movable(mirror, device) && mirror->last_used != residence_of_thread()->clock &&
            (!oldest || mirror->last_used < oldest->last_used))
            oldest = mirror;
    return oldest;
}

/* Returns false if nothing more can go. */
static bool make_way(struct channel *channel, struct device *device)
{
    struct mirror *victim = find_victim(device);
    return victim ? residence_evict(channel, victim) : parcels_evict_idle(channel, device);
}

/* An atomic on the last byte reaches the whole word. */
static struct pool_block try_taking(struct device *device, uint64_t bytes, const char **error)
{
    return pool_take(&device->pool, roundup(bytes, sizeof(uint32_t)), error);
}

struct pool_block placement_take_block(struct channel *channel, struct device *device,
                                       const char *name, uint64_t bytes)
{
    const char *error;
    struct pool_block block;
    do
        block = try_taking(device, bytes, &error);
    while (!block.buffer && pool_could_hold(&device->pool, bytes) && make_way(channel, device));
    if (!block.buffer)
        pool_note_no_room(channel->setback, name, error);
    return block;
}

/* New mirrors that share a store, and the old ones that they replace. */
struct move {
    struct channel *channel;
    struct device *device;
    struct box_list ranges;
    struct mirror_list old;
};

static struct box range_of(const struct mirror *mirror)
{
    return box_of_range(mirror->name, mirror->begin, mirror->end);
}

static bool shares_store(const struct mirror *mirror, const struct mirror_list *others)
{
    EACH_MIRROR(other, *others)
        if (other->store == mirror->store)
            return true;
    return false;
}

/* A store moves whole, so launches that share buffers in turn end up with one for all. */
static void plan_move(struct move *move, const struct box_list *regions)
{
    struct mirror_list met = {0};
    EACH_MIRROR(mirror, *resident())
        if (is_movable(mirror, move->device) && mirror_overlaps_any(mirror, regions))
            mirror_list_append(&met, mirror);
    for (unsigned i = 0; i < regions->count; i++)
        box_list_append(&move->ranges, regions->items[i]);
    EACH_MIRROR(mirror, *resident())
        if (!mirror->is_fixed && shares_store(mirror, &met)) {
            mirror_list_append(&move->old, mirror);
            box_list_append(&move->ranges, range_of(mirror));
        }
    box_list_merge_overlaps(&move->ranges);
    free(met.items);
}

/* A range that outgrows one mirror may go on growing, so it gets half as much again that way. */
static struct box with_room_to_grow(const struct move *move)
{
    struct box range = move->ranges.items[0];
    const struct mirror *old = move->old.items[0];
    uint64_t slack = MIN(range.width / 2, 64 * (range.width - (old->end - old->begin)));
    uint64_t begin = range.start - (range.start < old->begin ? MIN(slack, range.start) : 0);
    uint64_t end = box_end(&range) + (box_end(&range) > old->end ? slack : 0);
    EACH_MIRROR(other, *resident()) {
        if (other == old || !is_movable(other, move->device))
            continue;
        if (other->end <= range.start)
            begin = MAX(begin, other->end);
        else
            end = MIN(end, other->begin);
    }
    return box_of_range(range.name, begin, end);
}

/* Where the window of a range begins, if it follows `*bytes` bytes of its store. Adds to those. */
static uint64_t lay_out(const struct box *range, uint64_t *bytes)
{
    uint64_t base = range->start - range->start % KEPT_ALIGNMENT - roundup(*bytes, ALIGNMENT);
    *bytes = box_end(range) - base;
    return base;
}

static uint64_t count_bytes(const struct box_list *ranges)
{
    uint64_t bytes = 0;
    for (unsigned i = 0; i < ranges->count; i++)
        lay_out(&ranges->items[i], &bytes);
    return bytes;
}

static struct mirror_list new_mirrors(const struct move *move, struct pool_block block)
{
    struct mirror_list made = {0};
    struct store *store = new_zeroed(1, sizeof *store);
    uint64_t bytes = 0;
    *store = (struct store){block, move->ranges.count};
    for (unsigned i = 0; i < move->ranges.count; i++) {
        const struct box *range = &move->ranges.items[i];
        struct mirror *mirror = new_zeroed(1, sizeof *mirror);
        *mirror = (struct mirror){range->name,
                                  range->start,
                                  box_end(range),
                                  move->device,
                                  store,
                                  .window = {block.buffer, lay_out(range, &bytes)},
                                  .last_used = residence_of_thread()->clock};
        mirror_list_append(&made, mirror);
    }
    return made;
}

static bool absorb_old(const struct move *move, const struct mirror_list *made)
{
    EACH_MIRROR(old, move->old)
        EACH_MIRROR(mirror, *made)
            if (mirror_overlaps(mirror, old->begin, old->end) &&
                !mirror_absorb(mirror, move->channel, old))
                return false;
    return move->old.count == 0 || lane_wait(move->channel);
}

static bool move_into(const struct move *move, struct pool_block block)
{
    struct mirror_list made = new_mirrors(move, block);
    bool succeeded = absorb_old(move, &made);
    EACH_MIRROR(mirror, made)
        mirror_list_append(resident(), mirror);
    residence_note_change();
    EACH_MIRROR(spent, succeeded ? move->old : made)
        residence_drop(spent);
    free(made.items);
    return succeeded;
}

/* Room for the new beside the old, if there is some to spare. */
static struct pool_block take_spare(struct move *move)
{
    const char *error;
    if (move->old.count == 1 && move->ranges.count == 1) {
        struct box wider = with_room_to_grow(move);
        struct pool_block block =
            try_taking(move->device, count_bytes(&(struct box_list){&wider, 1}), &error);
        if (block.buffer) {
            move->ranges.items[0] = wider;
            return block;
        }
    }
    return try_taking(move->device, count_bytes(&move->ranges), &error);
}

/* Otherwise the old go by way of the host, and the new are just what was asked for. */
static struct pool_block take_afresh(struct move *move, const struct box_list *regions)
{
    EACH_MIRROR(old, move->old)
        if (!residence_evict(move->channel, old))
            return (struct pool_block){0};
    move->old.count = move->ranges.count = 0;
    for (unsigned i = 0; i < regions->count; i++)
        box_list_append(&move->ranges, regions->items[i]);
    return placement_take_block(move->channel, move->device, regions->items->name,
                                count_bytes(regions));
}

static bool gather(struct channel *channel, struct device *device, const struct box_list *regions)
{
    struct move move = {channel, device, {0}, {0}};
    plan_move(&move, regions);
    struct pool_block block = take_spare(&move);
    if (!block.buffer)
        block = take_afresh(&move, regions);
    bool succeeded = block.buffer && move_into(&move, block);
    free(move.ranges.items);
    free(move.old.items);
    return succeeded;
}

/* A fixed one comes first, since the program's own kernels look there. */
static struct mirror *find_cover(const struct device *device, const struct box *region,
                                 bool may_be_fixed)
{
    struct mirror *found = NULL;
    uint64_t end = box_end(region);
    EACH_MIRROR(mirror, *resident())
        if (mirror->device == device && mirror->begin <= region->start && end <= mirror->end &&
            (mirror->is_fixed ? may_be_fixed : !found))
            found = mirror;
    if (found) {
        found->last_used = residence_of_thread()->clock;
        found->name = region->name;
    }
    return found;
}

/* Returns the first region that is not covered as it should be, or their number. */
static unsigned find_covers(const struct device *device, const struct box_list *regions,
                            bool shares_buffer, struct mirror **mirrors)
{
    unsigned first = regions->count;
    for (unsigned i = 0; i < regions->count; i++) {
        mirrors[i] = find_cover(device, &regions->items[i], !shares_buffer);
        if (i < first && (!mirrors[i] || (shares_buffer && mirrors[i]->store != mirrors[0]->store)))
            first = i;
    }
    return first;
}

/* As many go as an ordinary launch can add. One over thousands of rows does not drive out those of
   the launch before. */
static bool shed_mirrors(struct channel *channel, struct device *device, unsigned region_count)
{
    for (unsigned left = MIN(region_count, MOST_SHED); left > 0; left--) {
        struct mirror *victim = resident()->count > MOST_MIRRORS ? find_victim(device) : NULL;
        if (victim && !residence_evict(channel, victim))
            return false;
    }
    return true;
}

static bool shed_fragments(struct channel *channel)
{
    EACH_MIRROR(mirror, *resident())
        if (!mirror->is_fixed &&
            mirror->current.count + mirror->dirty.count + mirror->unsure.count > MOST_SEGMENTS)
            return residence_evict(channel, mirror);
    return true;
}

bool placement_cover(struct channel *channel, struct device *device, const struct box_list *regions,
                     bool shares_buffer, struct mirror **mirrors)
{
    find_covers(device, regions, shares_buffer, mirrors);
    if (!shed_fragments(channel) || !shed_mirrors(channel, device, regions->count))
        return false;
    /* Making one may evict another, so each is looked for again. None that is made moves twice. */
    for (unsigned first;
         (first = find_covers(device, regions, shares_buffer, mirrors)) < regions->count;)
        if (!gather(channel, device,
                    shares_buffer ? regions : &(struct box_list){&regions->items[first], 1}))
            return false;
    return true;
}
