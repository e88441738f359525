/* What holds of an inner loop's variables whenever an iteration starts, such as
   0 <= low < high < n in a binary search. Inequalities are guessed from the loop's text, and those
   that an iteration may break are weakened or dropped until the rest prove each other. */
#ifndef ACCEL_ANALYSIS_INDUCTION_H
#define ACCEL_ANALYSIS_INDUCTION_H

#include "codegen/analysis/model.h"

/* The index, or a carried value that shapes addresses. */
struct variable {
    struct air_value *value;
    struct poly now, initial;
};

typedef VECTOR(struct poly) polys;

struct guesses {
    VECTOR(struct variable) variables; /* the index comes first */
    /* Each of these, over the variables and values from outside the loop, may never fall far
       below 0, or never rise far above it. */
    polys differences;
    /* A proof may need what is nearly always so: that
       its `inputs`, which come from outside it, are neither negative nor huge. */
    bool needs_premises;
    polys inputs;
    unsigned narrowest; /* the fewest bits that it computes with */
};

/* guesses.c */
struct guesses guess_invariants(struct model *model, struct air_value *loop);
/* `poly` with each variable replaced by the value at the same place in `values`. */
struct poly with_variables_as(const struct guesses *guesses, struct poly poly,
                              const struct poly *values);

/* induction.c */
struct condition prove_invariant(struct model *model, struct air_value *loop);

#endif
