#include "libgomp-offload/encore.h"

#include "libgomp-offload/brief.h"
#include "libgomp-offload/host.h"
#include "libgomp-offload/process.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/stack.h"
#include "libgomp-offload/support.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { ENCORES = 2 };

struct encore {
    struct brief brief;
    uint64_t results[BRIEF_MOST_SLOTS];
    unsigned thread_count; /* 0 if there is no encore */
    double estimated_ns;
    enum race_way first_way;
};

/* Other threads do without them while one has them. */
struct encores {
    atomic_flag is_taken;
    unsigned turn;
    struct encore items[ENCORES];
};

static struct encores *take(struct loop *loop)
{
    struct encores *encores = loop->encores;
    return encores && !atomic_flag_test_and_set(&encores->is_taken) ? encores : NULL;
}

static void give_back(struct encores *encores)
{
    atomic_flag_clear_explicit(&encores->is_taken, memory_order_release);
}

static void add_encores(struct loop *loop)
{
    struct encores *none = NULL, *encores = aligned_alloc(alignof(struct encores), sizeof *encores);
    if (encores &&
        !atomic_compare_exchange_strong(&loop->encores, &none, memset(encores, 0, sizeof *encores)))
        free(encores);
}

/* Whether the slots alone led to all that it did, and nothing wants a record of the next. */
static bool can_be_repeated(const struct launch *launch)
{
    const struct race_entry *entry = &launch->race_entry;
    const struct settings *settings = settings_get();
    return launch->brief && entry->way != RACE_INLINE && !entry->is_in_heat &&
           launch->is_ordinary && launch->plan->follows_params && !launch->setback.cause &&
           !launch->has_tried_device && forecast_gain(&launch->prospect) == 0 &&
           stack_needed(launch->descriptor, launch->plan) <= STACK_ORDINARY_BYTES &&
           !profile_is_timed() && !settings->debug && !settings->verify;
}

void encore_offer(const struct launch *launch)
{
    if (!can_be_repeated(launch))
        return;
    if (!launch->loop->encores)
        add_encores(launch->loop);
    struct encores *encores = take(launch->loop);
    if (!encores)
        return;
    struct encore *encore = &encores->items[encores->turn++ % ENCORES];
    brief_copy(&encore->brief, launch->brief);
    memcpy(encore->results, launch->slots, launch->descriptor->slot_count * sizeof *launch->slots);
    encore->thread_count = host_thread_count();
    encore->estimated_ns = effort_of_plan(launch->loop->effort, launch->plan).ns;
    encore->first_way = launch->choice.kind == CHOICE_HOST ? RACE_ALONE : RACE_INLINE;
    give_back(encores);
}

static struct encore *find(struct encores *encores, const uint64_t *slots)
{
    unsigned thread_count = host_thread_count();
    for (struct encore *encore = encores->items; encore < encores->items + ENCORES; encore++)
        if (encore->thread_count == thread_count && brief_is_for(&encore->brief, slots))
            return encore;
    return NULL;
}

/* After a heat, the launch is judged afresh. */
static bool perform(struct encore *encore, struct loop *loop, uint64_t *slots)
{
    enum race_way way = race_repeat(loop->races, encore->estimated_ns, encore->first_way);
    if (way == RACE_INLINE) {
        encore->thread_count = 0;
        return false;
    }
    brief_run(&encore->brief, way == RACE_ALONE);
    memcpy(slots, encore->results, encore->brief.heading.slot_count * sizeof *slots);
    return true;
}

bool encore_run(struct loop *loop, uint64_t *slots)
{
    struct encores *encores = process_lost_threads() ? NULL : take(loop);
    if (!encores)
        return false;
    struct encore *encore = find(encores, slots);
    bool has_run = encore && perform(encore, loop, slots);
    give_back(encores);
    return has_run;
}
