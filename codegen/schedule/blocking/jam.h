/* Writes a sealed kernel out again for all the iterations that one thread runs, its copies, side by
   side. A value is written once for all the copies in which it is the same. */
#ifndef ACCEL_SCHEDULE_JAM_H
#define ACCEL_SCHEDULE_JAM_H

#include "codegen/schedule/blocking/offsets.h"
#include "codegen/schedule/blocking/variation.h"
#include "codegen/schedule/steps.h"

/* One `mma` takes so many iterations of a loop, and so many positions along axis 0. */
enum { MMA_DEPTH = 4, MMA_SIDE = 8 };

struct jam {
    struct draft *draft;
    const struct blocking *blocking;
    struct air_function *function;
    struct air_builder builder;

    /* The model, and what is known of it, by the ids below `value_count`. */
    struct air_value *kernel;
    unsigned value_count;
    const uint8_t *variation;
    struct air_value *positions[2]; /* null if it does not use one */
    const unsigned *strides[2];

    /* Copies are numbered with axis 0 counting fastest. */
    unsigned copy_count;
    struct air_value ***copies; /* by copy, and then by the model's id */

    struct air_value *thread;      /* its number in the group */
    struct air_value *origins[2];  /* the tile's first position */
    struct air_value *places[2];   /* that of the thread's first copy in the tile, as an i32 */
    struct air_value *borrowed[2]; /* how many positions at its start are another tile's */
    known_offsets known;
    uint64_t local_bytes; /* that are still free */

    /* May write a value, or an entered loop with its results, in its own way. */
    bool (*write_specially)(struct jam *jam, struct air_value *value);
};

/* How far the copy that is number `index` along an axis lies from the thread's first. */
unsigned jam_distance(const struct jam *jam, unsigned axis, unsigned index);
unsigned jam_distance_of_copy(const struct jam *jam, unsigned axis, unsigned copy);

/* The first copy that has the same of a value as this one. */
unsigned jam_source(const struct jam *jam, const struct air_value *value, unsigned copy);
struct air_value *jam_copy_of(const struct jam *jam, struct air_value *value, unsigned copy);
/* Gives that to all the copies that share a value with `copy`. */
void jam_set(struct jam *jam, const struct air_value *value, unsigned copy,
             struct air_value *written);

/* Which of an iteration's lanes the thread is, and how far apart those lie. */
struct air_value *jam_lane(struct jam *jam);
unsigned jam_lane_pitch(const struct jam *jam);
/* Whether the copy is the thread's to carry out. */
struct air_value *jam_is_own(struct jam *jam, unsigned copy);

void jam_value(struct jam *jam, struct air_value *value);

/* What an entered loop carries, for each copy that has its own. */
air_values jam_initial_state(struct jam *jam, const struct air_value *loop);
void jam_set_results(struct jam *jam, const struct air_value *loop, air_values state);
/* Writes one iteration of an entered loop, but for the values that `is_given`, which may be null.
 */
air_values jam_iteration(struct jam *jam, const struct air_value *loop, struct air_value *index,
                         air_values state, const bool *is_given);

/* A new loop that carries a state. The builder moves into it, and out again. */
struct jammed_loop {
    struct air_value *loop, *index;
    air_values state;
    unsigned known_count;
};

struct jammed_loop jam_open(struct jam *jam, const struct air_value *like, struct air_value *count,
                            air_values state);
air_values jam_close(struct jam *jam, struct jammed_loop open, air_values state);

/* Writes the iterations from `first` on, `factor` at a time in a loop of `count`. */
air_values jam_range(struct jam *jam, const struct air_value *loop, struct air_value *first,
                     struct air_value *count, unsigned factor, air_values state);

/* False or null if there is no room. */
bool jam_take_local(struct jam *jam, uint64_t bytes);
struct air_value *jam_new_local(struct jam *jam, uint64_t bytes);
void jam_barrier(struct jam *jam);

/* Of the model, as in strides.h. */
const unsigned *jam_strides(struct jam *jam, const struct air_value *variable);

#endif
