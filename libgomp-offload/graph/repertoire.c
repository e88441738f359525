/* Runs with the same kernels and edges have one shape. Making a replay costs as much as many
   launches, so a shape gets none until it comes again. It then gets a few variants, which serve
   pointers that are swapped in turn, and after that the closest one is updated. */
#include "libgomp-offload/graph/repertoire.h"

#include "libgomp-offload/support.h"

#include <stdlib.h>
#include <string.h>

struct variant {
    struct driver_replay *replay;
    uint64_t last_used;
    struct driver_launch *launches; /* what it does now; their arguments follow */
    struct driver_argument *arguments;
};

struct shape {
    bool is_refused; /* by the driver */
    uint64_t clock;
    unsigned variant_count, step_count;
    struct variant variants[SHAPE_VARIANTS];
    struct {
        const struct driver_kernel *kernel;
        uint64_t after;
    } steps[];
};

static void drop_variants(struct shape *shape, const struct driver *driver)
{
    for (; shape->variant_count > 0; shape->variant_count--) {
        struct variant *variant = &shape->variants[shape->variant_count - 1];
        driver->free_replay(variant->replay);
        free(variant->launches);
        free(variant->arguments);
    }
}

static bool has_shape(const struct run *run, const struct shape *shape)
{
    if (shape->step_count != run->count)
        return false;
    for (unsigned i = 0; i < run->count; i++)
        if (shape->steps[i].kernel != run->steps[i].launch.kernel ||
            shape->steps[i].after != run->steps[i].after)
            return false;
    return true;
}

static struct shape *new_shape(const struct run *run)
{
    struct shape *shape = new_zeroed(1, sizeof *shape + run->count * sizeof *shape->steps);
    shape->step_count = run->count;
    for (unsigned i = 0; i < run->count; i++) {
        shape->steps[i].kernel = run->steps[i].launch.kernel;
        shape->steps[i].after = run->steps[i].after;
    }
    return shape;
}

/* Puts the run's shape first, and returns whether it was known. */
static bool bring_forward(struct shape **shapes, const struct run *run, const struct driver *driver)
{
    unsigned at = 0;
    while (at < REPERTOIRE_SHAPES - 1 && shapes[at] && !has_shape(run, shapes[at]))
        at++;
    struct shape *found = shapes[at];
    bool is_known = found && has_shape(run, found);
    if (found && !is_known) {
        drop_variants(found, driver);
        free(found);
    }
    memmove(shapes + 1, shapes, at * sizeof *shapes);
    shapes[0] = is_known ? found : new_shape(run);
    return is_known;
}

static bool is_same_launch(const struct driver_launch *one, const struct driver_launch *other)
{
    for (unsigned i = 0; i < one->argument_count; i++)
        if (one->arguments[i].bits != other->arguments[i].bits ||
            one->arguments[i].buffer != other->arguments[i].buffer)
            return false;
    return memcmp(one->groups, other->groups, sizeof one->groups) == 0 &&
           memcmp(one->group, other->group, sizeof one->group) == 0;
}

static unsigned count_changes(const struct variant *variant, const struct run *run)
{
    unsigned changes = 0;
    for (unsigned i = 0; i < run->count; i++)
        changes += !is_same_launch(&variant->launches[i], &run->steps[i].launch);
    return changes;
}

/* Of equals the stalest, since the others are likelier to be wanted as they are. */
static struct variant *find_closest(struct shape *shape, const struct run *run, unsigned *fewest)
{
    struct variant *closest = NULL;
    for (unsigned i = 0; i < shape->variant_count && (!closest || *fewest > 0); i++) {
        struct variant *variant = &shape->variants[i];
        unsigned changes = count_changes(variant, run);
        if (!closest || changes < *fewest ||
            (changes == *fewest && variant->last_used < closest->last_used)) {
            closest = variant;
            *fewest = changes;
        }
    }
    return closest;
}

static void remember(struct variant *variant, const struct run *run)
{
    memcpy(variant->arguments, run->arguments, run->argument_count * sizeof *run->arguments);
    for (unsigned i = 0; i < run->count; i++) {
        const struct driver_launch *launch = &run->steps[i].launch;
        variant->launches[i] = *launch;
        variant->launches[i].arguments = variant->arguments + (launch->arguments - run->arguments);
    }
}

static struct variant *add_variant(struct shape *shape, const struct device *device,
                                   const struct run *run)
{
    struct driver_replay *replay =
        device->back_end->driver->new_replay(device->handle, run->steps, run->count);
    if (!replay)
        return NULL;
    struct variant *variant = &shape->variants[shape->variant_count++];
    *variant = (struct variant){
        replay, .launches = new_zeroed(run->count, sizeof *variant->launches),
        .arguments = new_zeroed(run->argument_count + 1, sizeof *variant->arguments)};
    remember(variant, run);
    return variant;
}

static bool update(struct variant *variant, const struct driver *driver, const struct run *run)
{
    for (unsigned i = 0; i < run->count; i++)
        if (!is_same_launch(&variant->launches[i], &run->steps[i].launch) &&
            !driver->update_replay(variant->replay, i, &run->steps[i].launch))
            return false;
    remember(variant, run);
    return true;
}

static struct variant *find_variant(struct shape *shape, const struct device *device,
                                    const struct run *run, unsigned *updates)
{
    struct variant *closest = find_closest(shape, run, updates);
    if (closest && *updates == 0)
        return closest;
    if (closest && shape->variant_count == SHAPE_VARIANTS)
        return update(closest, device->back_end->driver, run) ? closest : NULL;
    *updates = 0;
    return add_variant(shape, device, run);
}

struct driver_replay *repertoire_find(struct repertoire *repertoire, const struct device *device,
                                      const struct run *run, unsigned *updates)
{
    const struct driver *driver = device->back_end->driver;
    if (!bring_forward(repertoire->shapes, run, driver) || repertoire->shapes[0]->is_refused)
        return NULL;
    struct shape *shape = repertoire->shapes[0];
    struct variant *variant = find_variant(shape, device, run, updates);
    if (!variant) {
        shape->is_refused = true;
        drop_variants(shape, driver);
        return NULL;
    }
    variant->last_used = ++shape->clock;
    return variant->replay;
}
