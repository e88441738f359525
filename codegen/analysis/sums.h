/* Finds the accumulators of plan/accumulator.h. Any updates of an array by one operator are a
   candidate. Those in which the dependence tests show that iterations never meet stay plain. */
#ifndef ACCEL_ANALYSIS_SUMS_H
#define ACCEL_ANALYSIS_SUMS_H

#include "codegen/analysis/updates.h"

struct candidate {
    struct update update;    /* the first of them */
    struct air_value *store; /* likewise */
    air_values accesses;
    bool is_spoilt;
    bool always_meets; /* at a level of the nest, as far as the compiler can tell */
    /* For the level that is being tested: the i1 that says whether iterations may meet. */
    struct air_value *collides;
    struct air_value *proved; /* as in struct accumulator */
    struct air_value *region; /* its `accumulator` instruction, once it has one */
};

/* If the candidate has become an accumulator in this array, adds its heading to the plan. */
bool add_updates(struct analysis *analysis, const struct array *array,
                 const struct candidate *candidate);

bool has_candidates(const struct array *array);
void drop_candidates(struct array *array);
/* Ends the test of an array's candidates at the next level: adds to their `proved`. */
void note_apartness(struct analysis *analysis, const struct array *array);
/* Notes that the iterations of `loop`, as the next level, always meet in the candidate. Returns
   false if that level is then not worth having. */
bool accept_meetings(struct analysis *analysis, struct candidate *candidate,
                     const struct air_value *loop);

#endif
