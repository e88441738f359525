/* What scalars.c finds out about each value that the outer loop carries, for reductions.c to put
   in the plan. An `index` is the value's place among them. */
#ifndef ACCEL_ANALYSIS_SCALARS_H
#define ACCEL_ANALYSIS_SCALARS_H

#include "codegen/analysis/choice.h"
#include "codegen/passes/arguments.h"

struct scalar {
    struct air_value *yield; /* null if the variable is not used after the loop */
    struct air_value *flag;  /* the result that claims to tell whether it was assigned, or null */
    enum reduction_kind kind;
    bool is_flag;       /* is that of another one */
    bool needs_flag;    /* merging relies on it */
    bool is_truth;      /* must start as 0 or 1 */
    bool is_only_truth; /* it leads a choice with no companions, and is only given 0 or 1 */
    struct web web;
    struct choice choice; /* that it leads; this has no members otherwise */
    struct air_value *culprit;
};

/* The param that a carried value starts from, if it starts from one. */
static inline struct air_value *origin_of(const struct analysis *analysis, unsigned index)
{
    struct air_value *initial = air_operand(analysis->loop, index + 1);
    return initial->op != AIR_PARAM && initial->operand_count ? air_operand(initial, 0) : initial;
}

static inline const char *name_of(const struct analysis *analysis, unsigned index)
{
    const char *name = origin_of(analysis, index)->text;
    return name ? name : "a temporary";
}

static inline unsigned index_of(const struct air_value *carried)
{
    return argument_index(carried) - 1;
}

static inline bool is_always_assigned(const struct analysis *analysis, unsigned index)
{
    return analysis->users[air_loop_carried(analysis->loop, index)->id].count == 0;
}

/* Turns the `yield` of each into a `reduce`. All of them must have a kind. */
void make_reductions(struct analysis *analysis, const struct scalar *scalars);

#endif
