#include "libgomp-offload/encore.h"

#include "libgomp-offload/auto/automatic.h"
#include "libgomp-offload/auto/gpu.h"
#include "libgomp-offload/brief.h"
#include "libgomp-offload/host.h"
#include "libgomp-offload/process.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/stack.h"
#include "libgomp-offload/support.h"

#include <errno.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { ENCORES = 2 };

/* A launch that a GPU may run faster asks again whether to move, after a share of the time that its
   loop has spent in encores. Asking costs several microseconds. */
static const double patience_share = 1.0 / 8, least_patience_ns = 2e5, most_patience_ns = 2e6;

struct encore {
    struct brief brief;
    uint64_t results[BRIEF_MOST_SLOTS];
    unsigned thread_count; /* 0 if there is no encore */
    double estimated_ns;
    enum choice_kind kind;
    enum race_way way;
    bool keeps;
    bool could_move; /* so its times still count towards moving */
    struct prospect prospect;
    double patience_ns; /* what is left of it */
};

/* Other threads do without them while one has them. */
struct encores {
    atomic_flag is_taken;
    unsigned turn;
    double spent_ns; /* in those that could move */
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
    return launch->brief && entry->way != RACE_INLINE && !entry->race && launch->is_ordinary &&
           launch->plan->follows_params && !launch->setback.cause && !launch->has_tried_device &&
           stack_needed(launch->descriptor, launch->plan) <= STACK_ORDINARY_BYTES &&
           !profile_is_timed() && !settings->debug && !settings->verify;
}

static struct encore *find_room(struct encores *encores)
{
    for (struct encore *encore = encores->items; encore < encores->items + ENCORES; encore++)
        if (encore->thread_count == 0)
            return encore;
    return &encores->items[encores->turn++ % ENCORES];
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
    struct encore *encore = find_room(encores);
    brief_copy(&encore->brief, launch->brief);
    memcpy(encore->results, launch->slots, launch->descriptor->slot_count * sizeof *launch->slots);
    encore->thread_count = host_thread_count();
    encore->estimated_ns = launch->effort.ns;
    encore->kind = launch->choice.kind;
    encore->way = launch->race_entry.way;
    encore->keeps = launch->keeps;
    encore->could_move = launch->may_move_later;
    encore->prospect = launch->prospect;
    encore->patience_ns =
        fmin(fmax(patience_share * encores->spent_ns, least_patience_ns), most_patience_ns);
    give_back(encores);
}

static struct encore *find(struct encores *encores, const uint64_t *slots, bool keeps)
{
    unsigned thread_count = host_thread_count();
    for (struct encore *encore = encores->items; encore < encores->items + ENCORES; encore++)
        if (encore->thread_count == thread_count && encore->keeps == keeps &&
            brief_is_for(&encore->brief, slots))
            return encore;
    return NULL;
}

static void count_time(struct encore *encore, struct loop *loop, double ns)
{
    speeds_note_host(&loop->speeds, encore->estimated_ns, ns);
    gpu_note_loss(&encore->prospect, ns, encore->keeps);
    encore->patience_ns -= ns;
    loop->encores->spent_ns += ns;
}

/* The launch is judged afresh at a heat, once patience runs out, or if another way is favoured. */
static bool perform(struct encore *encore, struct loop *loop, uint64_t *slots)
{
    if (encore->patience_ns <= 0 ||
        !automatic_repeats(loop, encore->kind, encore->estimated_ns, encore->way)) {
        encore->thread_count = 0;
        return false;
    }
    uint64_t began = encore->could_move ? now_ns() : 0;
    brief_run(&encore->brief, encore->way == RACE_ALONE);
    if (encore->could_move)
        count_time(encore, loop, (double)(now_ns() - began));
    memcpy(slots, encore->results, encore->brief.heading.slot_count * sizeof *slots);
    return true;
}

bool encore_run(struct loop *loop, uint64_t *slots, bool keeps)
{
    struct encores *encores = process_lost_threads() ? NULL : take(loop);
    if (!encores)
        return false;
    int saved_errno = errno;
    struct encore *encore = find(encores, slots, keeps);
    bool has_run = encore && perform(encore, loop, slots);
    errno = saved_errno;
    give_back(encores);
    return has_run;
}
