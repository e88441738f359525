#include "libgomp-offload/shapes.h"

#include "libgomp-offload/support.h"

#include <stdlib.h>

/* Enough for arrays that take turns, on more than one device. */
enum { KEPT_SHAPES = 8 };

struct kept_shape {
    const struct device *device;
    struct launch_facts facts;
    struct kernel_shape shape;
    uint64_t slots[]; /* the shaping ones */
};

struct shapes {
    unsigned turn;
    struct kept_shape *items[KEPT_SHAPES];
};

static bool are_same_facts(const struct launch_facts *a, const struct launch_facts *b)
{
    return a->parallel_levels == b->parallel_levels && a->arrays_overlap == b->arrays_overlap &&
           a->has_distinct_loops == b->has_distinct_loops && a->row_steps == b->row_steps &&
           a->group_size_cap == b->group_size_cap && a->merges == b->merges;
}

static bool look_up(const struct launch *launch, const struct launch_facts *facts,
                    const struct device *device, struct kernel_shape *shape)
{
    struct loop *loop = launch->loop->origin;
    bool is_found = false;
    pthread_mutex_lock(&loop->lock);
    for (unsigned i = 0; loop->shapes && i < KEPT_SHAPES && !is_found; i++) {
        const struct kept_shape *kept = loop->shapes->items[i];
        is_found = kept && kept->device == device && are_same_facts(&kept->facts, facts) &&
                   payload_has_shaping(&loop->payload, launch->slots, kept->slots);
        if (is_found)
            *shape = kept->shape;
    }
    pthread_mutex_unlock(&loop->lock);
    return is_found;
}

static void keep(const struct launch *launch, const struct launch_facts *facts,
                 const struct device *device, const struct kernel_shape *shape)
{
    struct loop *loop = launch->loop->origin;
    struct kept_shape *kept =
        new_zeroed(1, sizeof *kept + loop->payload.shaping_slots.count * sizeof *kept->slots);
    *kept = (struct kept_shape){device, *facts, *shape};
    payload_copy_shaping(&loop->payload, launch->slots, kept->slots);
    pthread_mutex_lock(&loop->lock);
    if (!loop->shapes)
        loop->shapes = new_zeroed(1, sizeof *loop->shapes);
    struct kept_shape **place = &loop->shapes->items[loop->shapes->turn++ % KEPT_SHAPES];
    free(*place);
    *place = kept;
    pthread_mutex_unlock(&loop->lock);
}

struct kernel_shape shapes_find(const struct launch *launch, const struct launch_facts *facts,
                                const struct device *device)
{
    struct kernel_shape shape;
    bool follows_slots = launch->plan->follows_params && !launch->plan->is_part;
    if (follows_slots && look_up(launch, facts, device, &shape))
        return shape;
    shape = schedule_shape(launch->plan, facts, &device->description.limits);
    if (follows_slots)
        keep(launch, facts, device, &shape);
    return shape;
}
