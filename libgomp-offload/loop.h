/* What the runtime keeps for each marked loop. It outlives the object that holds the loop, which
   may be unloaded before the profile is written. Thread-safe. */
#ifndef ACCEL_LOOP_H
#define ACCEL_LOOP_H

#include "codegen/plan/payload.h"
#include "libgomp-offload/abi.h"
#include "libgomp-offload/auto/speeds.h"
#include "libgomp-offload/choice.h"
#include "libgomp-offload/auto/effort.h"
#include "libgomp-offload/message.h"
#include "libgomp-offload/auto/race.h"

#include <pthread.h>

enum { LOOP_SPARE_PLANS = 8 };

struct loop {
    const char *name, *file;
    const char *place; /* how messages begin: "blur.c:12: loop 'blur.red'" */
    unsigned line;
    bool has_rule; /* ACCEL_DEVICE gives `rule` for this loop */
    struct choice rule;

    /* In a graph, a loop goes by other names. Each has a record of its own, an alias, which shares
       the reports, the kernels, the plans and the parsed form of its origin. */
    struct loop *origin; /* itself, if it is no alias */
    const struct label *label;
    struct loop *_Atomic next_alias;

    /* Under the process's lock. */
    struct report *reports;
    struct profile_entry *profile_entries;

    pthread_mutex_t lock;
    struct program *programs;
    struct shapes *shapes;

    /* What loop_parse finds. */
    _Atomic bool is_parsed;
    bool uses_floats, is_fast_math;
    const struct air_function *function;
    struct setback failure;
    struct payload payload;
    struct effort_model *effort;

    /* It has run inline by `auto`'s choice, and nothing wants a record of each launch. */
    _Atomic bool may_skip_plans;
    struct race races[RACE_CLASSES];
    struct speeds speeds;
    _Atomic unsigned host_launches; /* under `host`, up to a limit */

    struct encores *_Atomic encores;
    struct plan *_Atomic spare_plans[LOOP_SPARE_PLANS];
};

struct loop *loop_of(struct accel_loop *descriptor);

/* Call under the process's lock. It takes the name. `rule` may be null. */
struct loop *loop_new_alias(struct loop *origin, const struct label *label, char *name,
                            const struct choice *rule);

/* Reads the AIR and links its routines, the first time. Returns whether there is a function, or
   else a failure. */
bool loop_parse(struct loop *loop, struct accel_loop *descriptor, const uint64_t *slots);

/* A plan of a parsed loop, for the caller alone. */
struct plan *loop_take_plan(struct loop *loop);
void loop_give_back_plan(struct loop *loop, struct plan *plan);

/* True only the first time that it is asked about this cause. */
bool loop_is_news(struct loop *loop, const char *cause);

#endif
