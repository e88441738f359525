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
    /* A floating-point minimum or maximum written with a comparison. The later value is taken if
       it is <, <=, > or >= the earlier one, */
    REDUCE_LESS,
    REDUCE_LESS_EQUAL,
    REDUCE_GREATER,
    REDUCE_GREATER_EQUAL,
    /* or unless it is. Here a NaN wipes out all that came before it. */
    REDUCE_NOT_LESS,
    REDUCE_NOT_LESS_EQUAL,
    REDUCE_NOT_GREATER,
    REDUCE_NOT_GREATER_EQUAL,
    REDUCE_KIND_COUNT
};

struct reduction {
    const char *name;
    enum reduction_kind kind;
    enum air_type type;
    unsigned slot;
    unsigned carried; /* which carried value of the outer loop */
    /* For REDUCE_LAST, the carried i32 that becomes 1 when the value is assigned. */
    unsigned carried_assigned;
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

/* ---- On a device, where a thread's iterations are scattered. A thread may carry an unordered
   value from one iteration to the next. For an ordered one, each iteration starts from the
   identity, and its outcome is stamped and merged. ---- */

uint64_t reduction_identity(const struct reduction *reduction);
struct partial_code reduction_build_merge(struct air_builder *builder,
                                          const struct reduction *reduction,
                                          struct partial_code one, struct partial_code other);
struct partial reduction_merge(const struct reduction *reduction, struct partial one,
                               struct partial other);
/* Merges the total of all iterations into the slot. Returns false, changing nothing, if only an
   ordered run can give the answer, as after a NaN in the last four kinds: use the host then. */
bool reduction_finish(const struct reduction *reduction, struct partial total, uint64_t *slots);

/* ---- On host threads, where each chunk of iterations has its own copy of the slots. The chunk
   sets the i32 in the next slot to 1 when it assigns a REDUCE_LAST, or when a variable of the last
   four kinds becomes a NaN other than the one that it started as. ---- */

void reduction_start_chunk(const struct reduction *reduction, uint64_t *chunk_slots);
/* Call for each chunk in turn, in the order of their iterations. */
void reduction_add_chunk(const struct reduction *reduction, const uint64_t *chunk_slots,
                         uint64_t *slots);

#endif
