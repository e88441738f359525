/* Finds each step's edges as it is added, and leaves out those that others imply. */
#include "libgomp-offload/graph/run.h"

#include "libgomp-offload/support.h"

#include <stdlib.h>
#include <string.h>

static void *with_room(void *items, size_t size, size_t *room, size_t needed)
{
    if (items && needed <= *room)
        return items;
    void *larger = new_zeroed(2 * needed + 1, size);
    if (items)
        memcpy(larger, items, *room * size);
    free(items);
    *room = 2 * needed + 1;
    return larger;
}

static void add_arguments(struct run *run, const struct driver_launch *launch)
{
    size_t room = run->argument_room, first = run->argument_count;
    run->argument_count += launch->argument_count;
    run->arguments =
        with_room(run->arguments, sizeof *run->arguments, &run->argument_room, run->argument_count);
    for (size_t i = 0, at = 0; room != run->argument_room && i < run->count; i++) {
        run->steps[i].launch.arguments = run->arguments + at;
        at += run->steps[i].launch.argument_count;
    }
    for (unsigned i = 0; i < launch->argument_count; i++)
        run->arguments[first + i] = launch->arguments[i];
    run->steps[run->count].launch.arguments = run->arguments + first;
}

static void add_uses(struct run *run, struct uses uses)
{
    run->uses.items = with_room(run->uses.items, sizeof *uses.items, &run->use_room,
                                run->uses.count + uses.count);
    for (size_t i = 0; i < uses.count; i++)
        run->uses.items[run->uses.count++] = uses.items[i];
    run->use_ends[run->count] = run->uses.count;
}

static void add_edges(struct run *run, struct uses uses)
{
    uint64_t ancestors = 0;
    for (unsigned step = run->count; step-- > 0;) {
        uint64_t bit = UINT64_C(1) << step;
        if (!(ancestors & bit) && uses_conflict(uses, run_uses_of(run, step))) {
            run->steps[run->count].after |= bit;
            ancestors |= bit | run->ancestors[step];
        }
    }
    run->ancestors[run->count] = ancestors;
}

void run_add(struct run *run, struct uses uses, const struct driver_launch *launch)
{
    run->steps[run->count] = (struct driver_step){.launch = *launch};
    add_arguments(run, launch);
    add_edges(run, uses);
    add_uses(run, uses);
    run->count++;
}

struct uses run_uses_of(const struct run *run, unsigned step)
{
    size_t first = step > 0 ? run->use_ends[step - 1] : 0;
    return (struct uses){run->uses.items + first, run->use_ends[step] - first};
}

void run_clear(struct run *run)
{
    run->count = 0;
    run->uses.count = run->argument_count = 0;
}
