/* Scalars that iterations combine. Any set of iterations gives a partial result, starting from
   the identity. Partial results merge, and last the variable's first value is merged in. */
#ifndef ACCEL_REDUCTION_H
#define ACCEL_REDUCTION_H

#include "codegen/air/build.h"

/* Objects store these numbers: add only at the end. */
enum reduction_kind {
    /* These merge in any order. */
    REDUCE_ADD,
    REDUCE_MUL,
    REDUCE_AND,
    REDUCE_OR,
    REDUCE_XOR,
    REDUCE_SMIN,
    REDUCE_SMAX,
    REDUCE_UMIN,
    REDUCE_UMAX,
    REDUCE_FMIN,
    REDUCE_FMAX,
    /* The rest are ordered. The value of the last iteration that assigned it: */
    REDUCE_LAST,
    /* A floating-point or signed minimum or maximum written with a comparison. The later value is
       taken if it is <, <=, > or >= the earlier one, */
    REDUCE_LESS,
    REDUCE_LESS_EQUAL,
    REDUCE_GREATER,
    REDUCE_GREATER_EQUAL,
    /* or unless it is. Here a NaN wipes out all that came before it. */
    REDUCE_NOT_LESS,
    REDUCE_NOT_LESS_EQUAL,
    REDUCE_NOT_GREATER,
    REDUCE_NOT_GREATER_EQUAL,
    /* The first four again, for unsigned integers. */
    REDUCE_BELOW,
    REDUCE_BELOW_EQUAL,
    REDUCE_ABOVE,
    REDUCE_ABOVE_EQUAL,
    /* A first match. The later value is taken as long as the earlier one is such a number. */
    REDUCE_WHILE_ZERO,
    REDUCE_WHILE_NONZERO,
    REDUCE_WHILE_MINUS_ONE,
    REDUCE_WHILE_NEGATIVE,
    /* Assigned whenever its leader is, like the position of a maximum. It is never merged by
       itself. The leader is the nearest reduction before it of another kind, an ordered one. */
    REDUCE_COMPANION,
    REDUCE_KIND_COUNT
};

struct reduction {
    const char *name;
    enum reduction_kind kind;
    enum air_type type;
    unsigned slot;
    unsigned carried;         /* which carried value of the outer loop */
    unsigned companion_count; /* they follow it in their array */
    /* Whether a carried i32 becomes 1 when the value is assigned, and which. A REDUCE_LAST has one.
       So has a leader or one of its companions, unless the leader's value is enough to tell. */
    bool has_assigned;
    unsigned carried_assigned;
    /* A chunk learns that from its own statements. Otherwise every iteration assigns the value. */
    bool is_watched;
};

/* The `stamp` of an ordered reduction is 0 if its iterations left the value alone. Otherwise it
   grows with the sequential order of the iteration that `value` comes from. */
struct partial {
    uint64_t value, stamp;
};

struct partial_code {
    struct air_value *value, *stamp; /* stamp is an i64, and null unless the kind is ordered */
};

const char *reduction_spelling(enum reduction_kind kind);
bool reduction_is_ordered(enum reduction_kind kind);
/* Whether a NaN wipes out all that came before it. */
bool reduction_restarts_at_nan(enum reduction_kind kind);
/* The one of a reduction and its companions that `has_assigned`, or null. */
const struct reduction *reduction_witness(const struct reduction *reduction);

/* ---- On a device, where a thread's iterations are scattered. A thread may carry an unordered
   value from one iteration to the next. For an ordered one, each iteration starts from the
   identity or the variable's first value, and its outcome is stamped and merged. ---- */

bool reduction_starts_from_first(const struct reduction *reduction);
uint64_t reduction_identity(const struct reduction *reduction);
struct partial_code reduction_build_merge(struct air_builder *builder,
                                          const struct reduction *reduction,
                                          struct partial_code one, struct partial_code other);
struct partial reduction_merge(const struct reduction *reduction, struct partial one,
                               struct partial other);
/* Merges the partials of `count` groups, which lie `stride` apart, into the slots of a reduction
   and its companions. A companion's partials lie next to its leader's. Returns false, changing
   nothing, if only an ordered run can give the answer, as after a NaN: use the host then. */
bool reduction_finish(const struct reduction *reduction, const struct partial *partials,
                      uint64_t count, unsigned stride, uint64_t *slots);

/* ---- On host threads, where each chunk of iterations has its own copy of the slots. The chunk
   sets the i32 in the next slot to 1 when it assigns a variable that `has_assigned`, or when one
   that restarts at a NaN becomes a NaN other than the one that it started as. ---- */

void reduction_start_chunk(const struct reduction *reduction, uint64_t *chunk_slots);
/* Call for each chunk in turn, in the order of their iterations. */
void reduction_add_chunk(const struct reduction *reduction, const uint64_t *chunk_slots,
                         uint64_t *slots);

#endif
