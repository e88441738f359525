/* What the steps of analysis share. analysis.c gives their order. */
#ifndef ACCEL_ANALYSIS_STATE_H
#define ACCEL_ANALYSIS_STATE_H

#include "codegen/air/build.h"
#include "codegen/air/graph.h"
#include "codegen/analysis/analysis.h"
#include "codegen/analysis/poly.h"
#include "codegen/plan/plan.h"

struct access {
    struct air_value *value;   /* a load or a store */
    struct poly offset;        /* in rows, from the pointer */
    struct air_value *pointer; /* in rows, the load that gave it */
    struct context *context;
    bool writes;
    bool held;                   /* made by the host, before the loop */
    bool is_exact;               /* as in struct plan_touch, once footprints are planned */
    struct candidate *candidate; /* the updates that it is one of, or null; see sums.h */
};

/* See work.h and struct plan_array. */
struct work {
    bool is_work, is_kept;
    /* Whether an iteration may read bytes that the loop leaves alone. */
    struct air_value *reads_old;
};

/* The accesses through one pointer. */
struct array {
    struct air_value *region;
    const char *name;
    bool is_read, is_written, has_atomics;
    bool has_segments, is_loose; /* as in struct plan_array */
    struct work work;
    VECTOR(struct access) accesses;
    struct air_value *proved;         /* as in struct plan_array */
    struct air_value *is_unambiguous; /* see subscripts.h; made on demand */
};

/* What is to become the `at` of an access. */
struct placing {
    struct air_value *access, *pointer, *least, *most, *origin;
    uint64_t step;
    bool is_surveyed, is_trusted;
};

struct analysis {
    struct air_function *function;
    struct air_value *loop;
    bool wants_report;
    bool is_host_loop;      /* only its touches are wanted, and cheaply */
    bool drops_nans;        /* see start_without_nan */
    unsigned source_values; /* how many there were before any was added for the plan */
    bool skips_work; /* a reduction decides what else the sequential loop does; see skipped.h */
    struct verdict verdict;
    /* As of the start of the current step, where it needs them. */
    const struct air_block_facts *flow;
    const air_values *users;
    struct model *model;
    air_values levels; /* the first loop of each */
    VECTOR(struct array) arrays;
    VECTOR(struct placing) placings;
    VECTOR(struct candidate *) candidates;
};

/* A step returns false after it has called `refuse`, which returns false too. */
__attribute__((format(printf, 3, 4))) bool refuse(struct analysis *analysis, air_position position,
                                                  const char *format, ...);

/* Threads start some reductions from a NaN. Returns whether this one must do without, since the
   loop's code assumes that there is none. */
bool start_without_nan(struct analysis *analysis);
/* The kind itself, or in that case one that is as good. */
enum reduction_kind kind_for_threads(struct analysis *analysis, enum reduction_kind kind);

/* Whether `value` is computed in the nest. All else is known to the host before the loop. */
bool is_variant(const struct analysis *analysis, const struct air_value *value);
/* Adds to what the host computes before the loop. */
struct air_builder host_builder(const struct analysis *analysis);
/* Adds to the end of the plan. */
struct air_builder plan_builder(const struct analysis *analysis);
void require(struct analysis *analysis, struct air_value *condition, const char *otherwise);

/* tables.c: turns a look-up in a small local table of pointers into a choice. */
bool open_tables(struct analysis *analysis);
/* loans.c: takes a scalar that is lent to a routine before it is set for an output. */
bool assume_outputs(struct analysis *analysis);
/* atomics.c: makes retry loops single atomics, and atomics on private variables plain. */
bool simplify_atomics(struct analysis *analysis);
/* invariants.c: lets the host make the loads whose address never changes. */
bool hoist_loads(struct analysis *analysis);
/* counters.c: gives loops their counts, and writes counters in terms of the index. */
bool find_counters(struct analysis *analysis);
/* scalars.c: explains each value that the outer loop carries as a reduction. */
bool classify_scalars(struct analysis *analysis);
/* allocations.c: sees through a pointer that an iteration allocates, stores and loads again. */
bool forward_allocations(struct analysis *analysis);

/* regions.c: ties each access to a region, and leaves no other pointer in the nest. */
bool bind_regions(struct analysis *analysis);
/* alternation.c: writes the choice between two swapped pointers in terms of the index. */
bool expose_alternation(struct analysis *analysis);
/* updates.c: rids `a[k] = a[k] && b[i]` of its branches. */
bool expose_updates(struct analysis *analysis);
/* waits.c: refuses a loop in which one iteration might wait for another. */
bool refuse_waits(struct analysis *analysis);
/* atomics.c: drops the atomicity and the ordering that no thread could notice. */
bool relax_atomics(struct analysis *analysis);
/* accesses.c: sorts the accesses into arrays. */
bool collect_accesses(struct analysis *analysis);
struct access access_of(struct analysis *analysis, struct air_value *value);
void array_add_access(struct analysis *analysis, struct array *array, struct air_value *value);
/* Whether all that varies in its offset is the indexes of loops. */
bool follows_indexes(const struct access *access);
struct array *array_of(struct analysis *analysis, const struct air_value *access);
/* loans.c: asks for the clauses that the arrays lent to routines lack. */
bool check_loans(struct analysis *analysis);
/* sums.c: finds the updates that could be reductions in memory. */
bool find_updates(struct analysis *analysis);
/* nest.c: finds the levels, testing each for dependences. */
bool find_levels(struct analysis *analysis);
/* scans.c: has the launch bound the subscripts that come from memory. */
bool scan_subscripts(struct analysis *analysis);
/* Scans the loads that a value of the nest is computed from, where that bounds them. */
void scan_value(struct analysis *analysis, struct air_value *value);
/* lengths.c: bounds the sizes of variable-length arrays. */
bool bound_lengths(struct analysis *analysis);
/* Gives a private region room for `bytes`, which the host computes, and returns its `reserve`. */
struct air_value *reserve_room(struct analysis *analysis, struct air_value *region,
                               struct air_value *bytes);
/* roundings.c: has the plan fail where the host's own code might round to another integer. */
bool check_roundings(struct analysis *analysis);
/* skipped.c: keeps host threads from faulting where the sequential loop would not. */
bool check_skipped_work(struct analysis *analysis);
/* sums.c: makes accumulators of the updates in which iterations may meet. */
bool choose_accumulators(struct analysis *analysis);
/* arms.c: finds the stores that every way through a test makes. */
bool join_arms(struct analysis *analysis);
/* footprints.c: adds the arrays and their touches to the plan. */
bool plan_footprints(struct analysis *analysis);
/* rows.c: readies the accesses through loaded pointers for the launch's survey, and once nothing
   more reads their offsets, rewrites those. */
bool plan_rows(struct analysis *analysis);
bool place_rows(struct analysis *analysis);

/* spread.c: finds the other loops that threads could share. After it, the model serves only
   the report. */
bool find_spread_loops(struct analysis *analysis);
/* report.c: describes the outcome in the user's terms. */
bool describe_plan(struct analysis *analysis);
/* sums.c: has those updates name their accumulators as their regions. */
bool bind_accumulators(struct analysis *analysis);

/* Host loops take only some of those steps, and these. host-loop.c: puts an outer loop around one,
   and in the end takes out what no survey needs. */
bool wrap_host_loop(struct analysis *analysis);
bool strip_host_loop(struct analysis *analysis);
/* host-touches.c: finds what is surely written and what is worth a survey, and adds the touches. */
bool refine_host_accesses(struct analysis *analysis);
bool plan_host_touches(struct analysis *analysis);

#endif
