/* The nest as integer sets.

   Every integer is a polynomial over values that cannot be taken apart further. Each such value is
   an isl parameter, whose id points at it, so isl lines sets up by itself. What is known of a value
   (an index lies below its count, a clamp is one of three things) is its definition, a set that is
   added on demand. Whatever cannot be expressed is left out, so every set is an over-estimate, and
   `exact` says when nothing was. */
#ifndef ACCEL_ANALYSIS_MODEL_H
#define ACCEL_ANALYSIS_MODEL_H

#include "codegen/analysis/state.h"

#include <isl/aff.h>
#include <isl/set.h>
#include <isl/space.h>

/* Functions that are given a struct condition take its set. */
struct condition {
    isl_set *set;
    bool exact;
};

/* The least and the greatest value of something, as i64s that the host computes. */
struct range {
    struct air_value *least, *most; /* null if unbounded; meaningless if it never happens */
};

struct known_range {
    struct poly poly;
    struct range range;
};

/* When a block runs. Blocks that always run together share one. */
struct context {
    struct condition when;
    isl_set *outline; /* a larger and simpler set, good enough for ranges */
    /* Only invariant conditions and counts are known to hold, so each index runs its full range. */
    bool is_box;
    struct air_value *happens; /* made on demand */
    VECTOR(struct known_range) ranges;
};

struct product {
    struct monomial monomial;
    struct air_value *value;
};

struct value_facts {
    struct condition definition; /* made on demand */
    enum { UNEXAMINED, EXAMINED_NO, EXAMINED_YES } is_bounded, is_data;
    struct range scanned;      /* of a load, if the launch finds it */
    const struct start *start; /* if the atom is one; see starts.h */
    bool shapes_addresses;
};

struct model {
    struct analysis *analysis;
    isl_ctx *isl;
    unsigned long most_operations; /* its budget */
    unsigned value_count;
    struct value_facts *values; /* by id, for the values of the nest */
    struct context **contexts;  /* by block id */
    VECTOR(struct context *) all_contexts;
    VECTOR(struct product) products;
    struct start *starts;
    unsigned start_count;
    bool has_assertions;
    air_values extents; /* the `extent` instructions */
    /* The outermost loop whose invariant is being proved, or null. Nothing in it has a range yet.
     */
    const struct air_value *proving;
    unsigned proof_tests, pair_tests; /* how often isl was asked about a guess, and two accesses */
    unsigned depth;                   /* of definitions within definitions, which take much stack */
    VECTOR(struct value_facts *) concluded; /* those that a scan may outdate */
};

/* ---- model.c: sets ---- */

struct model *model_new(struct analysis *analysis);
void model_free(struct model *model);
/* Whether isl ran out of its budget. Every answer is then void. */
bool model_gave_up(const struct model *model);
/* Whether invariants have had their share of it. Further loops then get none. */
bool model_is_tired_of_proofs(const struct model *model);
/* Work that analysis can do without gets a small budget of its own, and must leave nothing in the
   model. The first returns false if there is none to spare, and the second if it was too small. */
bool model_begin_attempt(struct model *model);
bool model_end_attempt(struct model *model);

/* An affine polynomial. Atoms inside `second`, unless that is null, are those of another iteration
   of that loop. */
isl_aff *model_affine(struct model *model, struct poly poly, const struct air_value *second);
isl_set *model_in_second_iteration(isl_set *set, const struct air_value *loop);
/* Makes `value` a parameter of the set, with no constraint. */
isl_set *model_mention(isl_set *set, struct air_value *value);
isl_set *model_mention_atoms(isl_set *set, const struct poly *poly);
struct air_value *model_parameter(isl_set *set, int position);

struct condition always(struct model *model, bool exact);
struct condition never(struct model *model);
/* low <= high and one == other, or `always` and inexact if they are not affine. */
struct condition at_most(struct model *model, struct poly low, struct poly high);
struct condition equal(struct model *model, struct poly one, struct poly other);
struct condition between(struct model *model, struct poly low, struct poly poly, struct poly high);
struct condition roughly(struct condition condition);
struct condition both(struct condition one, struct condition other);
struct condition either(struct condition one, struct condition other);
struct condition condition_copy(struct condition condition);
/* Eliminates the atoms, but for `kept`. The result may be larger, and has no existentials. */
isl_set *without_atoms(struct model *model, isl_set *set, const struct air_value *kept);
isl_set *without_atoms_inside(isl_set *set, const struct air_value *loop);
/* Eliminates every atom exactly, or gives null if that is too much work. Takes the set. */
isl_set *exactly_without_atoms(struct model *model, isl_set *set);

/* ---- linear.c: values as polynomials ---- */

/* Equal to `value`. */
struct poly linear_exact(struct model *model, struct air_value *value);
/* The same if that is affine; else just `value`, as an atom. */
struct poly linear_value(struct model *model, struct air_value *value);
/* Equal to `value` but for a multiple of 2 to the power of its width. */
struct poly linear_modular(struct model *model, struct air_value *value);
/* Equal, modulo 2^64, to the offset of a load or a store whenever it runs. */
struct poly linear_offset(struct model *model, const struct air_value *access);
/* The same offset, with each row * n + column that came from k / n and k % n written as k. */
struct poly linear_rejoined(struct model *model, const struct air_value *access, struct poly poly);

/* ---- conditions.c: tests and blocks ---- */

struct condition condition_of(struct model *model, struct air_value *test, bool holds);
/* The same, taking even an invariant test apart. */
struct condition condition_expanded(struct model *model, struct air_value *test, bool holds);
struct condition unsigned_at_most(struct model *model, struct poly low, struct poly high,
                                  bool strictly);
/* When `block` runs, once its dominator `above` in the same body has. */
struct condition condition_within(struct model *model, const struct air_block *above,
                                  const struct air_block *block);
/* Whether every path from `above` comes to `block`. */
bool is_unavoidable(const struct air_block_facts *flow, const struct air_block *above,
                    const struct air_block *block);
struct context *context_of(struct model *model, const struct air_block *block);
/* Whether `value` depends on a load, a branch or a loop, and not just on indexes. */
bool is_data(struct model *model, const struct air_value *value);

/* ---- definitions.c: atoms ---- */

/* Adds the definitions of the atoms, and perhaps of the invariant values too. */
struct condition with_definitions(struct model *model, struct condition condition,
                                  bool of_invariants);
struct condition with_definitions_inside(struct model *model, struct condition condition,
                                         const struct air_value *loop);
/* The definition of an atom that is part of another's. That of a loop is its invariant. */
struct condition defined_with(struct model *model, struct air_value *other);
bool atom_is_bounded(struct model *model, struct air_value *atom);
/* Gives an atom that has no definition this one, and forgets what was concluded without it. */
void define_as_within(struct model *model, struct air_value *atom, struct range range);

/* Forgets the definitions of an inner loop and of the atoms in it. */
void forget_conclusions(struct model *model, const struct air_value *loop);

/* ---- merges.c: the arguments of a block where branches meet, and the results of a loop ---- */

struct condition define_merge(struct model *model, struct air_value *merge);
struct condition define_result(struct model *model, struct air_value *result);

/* ---- ranges.c: sets as code for the host ---- */

/* Takes a set with no atoms and no existentials. */
struct air_value *build_test(struct model *model, isl_set *set);
struct air_value *context_happens(struct model *model, struct context *context);
struct range range_of(struct model *model, struct context *context, struct poly poly);
struct air_value *range_is_within(struct air_builder *host, struct range range, int64_t least,
                                  int64_t most);
/* Of a number in `one` times a number in `other`. */
struct range range_product(struct air_builder *host, struct range one, struct range other);

#endif
