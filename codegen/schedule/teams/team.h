/* What the files that form teams share. */
#ifndef ACCEL_SCHEDULE_TEAM_H
#define ACCEL_SCHEDULE_TEAM_H

#include "codegen/schedule/gather.h"
#include "codegen/schedule/steps.h"

enum { CELL_BYTES = 8 };

struct team {
    struct draft *draft;
    struct air_function *function;
    struct air_value *thread; /* its number in the group */
    uint64_t local_bytes;     /* that are still free */
    const air_values *users;  /* of the values that were there before any site changed */

    /* Where a thread leaves values for the others: local memory, or with slices the device's. */
    struct air_value *cells;

    struct air_value *phase; /* null without slices */
    bool was_solo;           /* the latest site */
};

/* Once it has been dealt with, a loop that is spread has the flag `distinct`. A loop_if that holds
   what the first thread does alone has `seq` as well. The only other loop with the first is the
   loop_if in which threads load their slices' totals. */
enum { TEAM_SOLO_FLAGS = AIR_IS_DISTINCT | AIR_IS_SEQ };

static inline bool team_has_claimed(const struct air_value *value)
{
    return value->op == AIR_LOOP && (value->flags & AIR_IS_DISTINCT);
}

/* ---- team.c ---- */

/* Adds such a loop_if for a further condition, and returns a builder for its body. */
struct air_builder team_add_solo(struct team *team, struct air_builder *builder,
                                 struct air_value *condition);

/* Takes a loop's results out, for the caller to replace. Those that it lacks are null. */
air_values team_take_results(struct air_function *function, struct air_value *loop);

/* ---- spread.c ---- */

/* Null if the loop cannot be spread after all. */
const struct folds *spread_find_folds(const struct team *team, const struct air_value *loop);
void spread_loop(struct team *team, struct air_value *loop);

/* ---- phases.c ---- */

/* Unless every site can have its phase, the first slice does all. */
void phases_open(struct team *team, air_values sites);
/* Returns whether the site does its work in this launch. Beyond that one, none is reached. */
struct air_value *phases_enter(struct team *team, struct air_value *site, bool is_solo);
/* Ends the kernel before `place` if this holds, as it does for all of a group or none. */
void phases_return_if(struct team *team, struct air_value *place, struct air_value *condition);

/* Returns the first of `count` new cells. */
unsigned cells_take(struct team *team, unsigned count);
/* `slice` is an i32, or null for the first. */
void cells_store(struct team *team, struct air_builder *builder, unsigned cell,
                 struct air_value *slice, struct air_value *value);
struct air_value *cells_load(struct team *team, struct air_builder *builder, unsigned cell,
                             struct air_value *slice, enum air_type type);

/* ---- barriers.c ---- */

/* Puts one wherever a thread might otherwise meet what another does. */
void barriers_add(struct air_function *function);

#endif
