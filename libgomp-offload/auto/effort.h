/* Estimates of what a launch asks of one processor, from its nest and its counts. */
#ifndef ACCEL_EFFORT_H
#define ACCEL_EFFORT_H

#include "codegen/plan/plan.h"

struct effort {
    double iterations; /* of all the loops in the nest */
    double ns;         /* sequentially, with the data in cache; it may be out by some times */
};

/* For an analysed function, in whose memory the result lives. */
struct effort_model *effort_model_new(struct air_function *function);

/* Of an evaluated plan, or a part of one. */
struct effort effort_of_plan(const struct effort_model *model, const struct plan *plan);

/* The same `ns` with no plan, and in a few nanoseconds; infinity if it takes a plan. The host's
   memory must be current. Thread-safe. */
double effort_of_slots(struct effort_model *model, const uint64_t *slots);

#endif
