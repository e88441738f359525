/* Works out what a merged value is, supposing that each guard on the way has some outcome and that
   one comparison of a leader with a candidate goes some way. */
#ifndef ACCEL_ANALYSIS_SUPPOSITION_H
#define ACCEL_ANALYSIS_SUPPOSITION_H

#include "codegen/analysis/web.h"

/* How a candidate compares with the value that is kept. */
enum relation { IS_LOWER, IS_EQUAL, IS_HIGHER, IS_UNORDERED };

enum { ORDERS_SIGNED = 1, ORDERS_UNSIGNED = 2 };

struct offer {
    struct air_value *kept, *candidate;
};

/* A condition that the leader has no say in. A comparison's operands tell its instances apart. */
struct guard {
    const struct air_value *condition, *left, *right;
    bool holds;
};

struct supposition {
    const struct web *web; /* the leader's sway */
    bool *is_version;      /* by id: the leader's own value at some point */
    /* The outcomes so far. A guard that is new is supposed not to hold. */
    VECTOR(struct guard) guards;
    struct offer offer;
    enum relation relation;

    struct offer blocker; /* the last other comparison that was needed */
    bool is_impossible;   /* with these outcomes, a merge that was asked for is not reached */
    unsigned orders;      /* how integers have been compared */
};

struct supposition supposition_new(const struct web *web);
/* Moves on to other outcomes of the guards. Returns false once all have been tried. */
bool supposition_advance(struct supposition *supposed);
/* Looks back through selects and merges, as far as what is supposed decides them. */
struct air_value *supposed_value(struct supposition *supposed, struct air_value *value);

/* Whether a comparison holds for a relation of its left operand to its right one. */
bool comparison_holds(enum air_op op, enum relation relation);
enum relation relation_reversed(enum relation relation);

#endif
