/* A launch plan: what analysis left to be worked out from the values at a launch.

   An analysed loop is an AIR function of one block. It holds params, private regions, arithmetic
   and loads on the host, the plan's instructions, and one outer `loop` with no `break`, whose
   carried values are exactly those that `reduce` names. Evaluating the plan runs all of that block
   but the loop.

   The loops that may spread over threads are the nest's levels: 0 is the outer loop, and each
   further level is a loop in the one before, or several that have the same count. Running a level's
   body for just one index of the next level, for each such index, means the same as running it
   whole, provided that every level gets at least index 0, even when its count is 0. A level's count
   may depend on outer indexes; `counts` bounds it. */
#ifndef ACCEL_PLAN_H
#define ACCEL_PLAN_H

#include "codegen/air/air.h"
#include "codegen/plan/accumulator.h"
#include "codegen/plan/reduction.h"

enum { PLAN_MAX_LEVELS = 8, PLAN_NO_LEVEL = -1, PLAN_ANY_ITERATION = -1 };

/* One term of an address: `stride` times a number from `first` to `last`. That number is the index
   of `level`, or with PLAN_NO_LEVEL anything else. A level has at most one term in a touch. */
struct plan_term {
    int level;
    int64_t stride, first, last;
};

/* What one load or store reaches: `bytes` bytes at `origin` plus each sum of its terms. */
struct plan_touch {
    bool writes;
    bool is_atomic;  /* it reads too, and may meet other atomics */
    bool is_counter; /* but only those of its array, for the values that it gives to be distinct */
    bool is_float;   /* it writes a float or a double */
    bool is_skipped; /* host threads may come to it where the sequential loop would not */
    /* Every one of those sums is really reached. Otherwise they are an over-estimate, and may
       include memory that is not the array's, or not mapped. */
    bool exact;
    /* The host took this value before the loop, or keeps it in a slot, so nothing is copied for
       it. It conflicts with any touch that overlaps it, in any iteration, if either writes. In its
       own array `proved` decides, unless it is `fragile`. */
    bool held, fragile;
    unsigned bytes;
    uint64_t origin;
    /* All lies in [begin, end), which is not empty, and may be tighter than the terms say. */
    uint64_t begin, end;
    unsigned term_count;
    struct plan_term *terms;
    const struct accumulator *accumulator; /* that it belongs to, or null */
};

/* What is reached through one pointer. Arrays may overlap. */
struct plan_array {
    const char *name;
    const struct air_value *region;
    uint64_t address;
    /* Bit L: no two of these touches make iterations of level L depend on each other. With the bit
       clear, and between arrays, only the touches can tell. Two of one accumulator do not count. */
    unsigned proved;
    /* It is reached through loaded pointers. Its address is made up, so its touches tell only of
       strides; `proved` takes different pointers to reach different bytes. See struct plan_row. */
    bool has_rows;
    /* Bit 0 of `proved` holds only if the plan's rows, which give each iteration's part of this
       array, are apart. Its touches still say what to copy. */
    bool has_segments;
    bool is_loose;         /* its touches may be far too large; see plan_narrow */
    bool ignores_contents; /* the nest loads only what the same iteration has just stored */
    bool is_work;          /* each thread has its own copy, and it must overlap nothing else */
    bool is_kept;          /* the last iteration writes a work array itself; otherwise none need */
    bool is_filled;        /* a copy must start with the array's contents */
    unsigned touch_count;  /* of those that can happen in this launch; may be 0 */
    struct plan_touch *touches;
};

/* An estimate of what one load or store reaches through one loaded pointer, or of its segment. */
struct plan_row {
    uint64_t pointer, begin, end;
    uint64_t path;     /* a hash of the addresses that led to the pointer; a segment's iteration */
    int64_t number;    /* the pointer's place in its table */
    int64_t iteration; /* the only one of level 0 that this is about, or PLAN_ANY_ITERATION */
    const struct plan_array *array;
    unsigned bytes;
    bool writes, is_float;
    bool held, fragile; /* as in struct plan_touch, but these are copied */
};

/* A slot that starts at `first` and gains `step` with each iteration of the outer loop. */
struct plan_counter {
    unsigned slot;
    uint64_t first, step;
};

struct plan {
    const struct air_function *function;
    uint64_t *values; /* the bits of each host value of the function, by id */

    /* The plan is what evaluating its params would give again, since it reads no memory. */
    bool follows_params;
    unsigned tested_levels; /* the runtime's note of how many are parallel; 0 after a change */

    /* Why this launch must be sequential, or null. If set, ignore the rest. */
    const char *refusal;
    const char *threads_refusal; /* why host threads must not run it, or null */
    /* Why no device can run it, or null; the same in every launch. If set, the touches may leave
       out accesses that are known to meet no others. */
    const char *host_cause;

    unsigned level_count;
    uint64_t counts[PLAN_MAX_LEVELS]; /* counts[0] is exact, and may be 0; the rest are above 0 */
    /* It is one of part.h, whose indexes start from `firsts`. Otherwise those are 0. */
    bool is_part;
    uint64_t firsts[PLAN_MAX_LEVELS];
    /* Bit L: the user says that level L is independent, so nothing need be tested for it. */
    unsigned independent;
    int64_t threads[3]; /* the `threads` clause; 0 where it says nothing */
    bool has_groups, has_assertions, has_reserves, has_atomics;
    const struct air_value *first_yield; /* or null */
    bool are_loops_apart;                /* any `apart` holds */

    unsigned array_count, counter_count, reduction_count;
    struct plan_array *arrays; /* in the function's order, the same in every launch */
    struct plan_counter *counters;
    struct reduction *reductions; /* likewise */
    unsigned accumulator_count;
    struct accumulator *accumulators; /* likewise */

    size_t row_count; /* 0 until plan_find_rows */
    struct plan_row *rows;
};

/* Copies `bytes` bytes from a host address that may be invalid. Returns whether it could. */
typedef bool plan_reader(void *to, uint64_t address, size_t bytes);

struct scan;

/* How a plan looks at the program's memory. */
struct plan_memory {
    plan_reader *read;
    plan_reader *read_valid;         /* for an address that is known to be readable */
    bool (*scan)(struct scan *scan); /* as plan_scan */
};

/* Room for the plan of an analysed `function`, which must outlive it and is never changed. Fills
   in what is the same in every launch: the number of levels, the arrays' names and regions, and
   the reductions. One plan serves one launch at a time. */
struct plan *plan_new(const struct air_function *function);
void plan_free(struct plan *plan);

/* Whether the user has said how to form groups, by `groups` or by `threads`. */
bool plan_has_group_clauses(const struct plan *plan);

/* Of a load or a store in the nest. Null for a private region. */
struct plan_array *plan_array_of(const struct plan *plan, const struct air_value *access);

/* Works out the plan for a launch with these slots. Allocates nothing. */
void plan_evaluate(struct plan *plan, const uint64_t *slots, const struct plan_memory *memory);

/* Follows each iteration of an evaluated plan, and cuts the touches of the loose arrays down to
   what is reached. Returns false, changing nothing, if those are accessed more than `most` times.
 */
bool plan_narrow(struct plan *plan, const struct plan_memory *memory, size_t most);
/* After touches have been cut down, drops the empty ones and fits the accumulators to the rest. */
void plan_settle_touches(struct plan *plan);

/* Lists the rows of an evaluated plan that has iterations, by their first byte. It may set the
   refusal. Returns false if there are more than `most`. */
bool plan_find_rows(struct plan *plan, const struct plan_memory *memory, size_t most);
/* How many of struct displacement follow the slots of a chunk: first one for each accumulator,
   then one for the marks of each, then one for each array. */
unsigned plan_displacement_count(const struct plan *plan);
unsigned plan_work_displacement(const struct plan *plan, unsigned array);

/* Stores the final values that need no reduction, such as the counter's. */
void plan_yield(const struct plan *plan, uint64_t *slots);

#endif
