/* Adds up the bytes that the plan of a host loop says it reaches. */
#ifndef ACCEL_TALLY_H
#define ACCEL_TALLY_H

#include "codegen/air/vector.h"
#include "codegen/plan/survey.h"
#include "libgomp-offload/residence/host-run.h"

struct surveyed {
    const struct air_value *value;
    struct survey *quick, *thorough; /* one may be null */
};

/* A plan with a survey for each access that has one. It serves one run at a time. */
struct tally {
    struct plan *plan;
    struct air_function *arena;
    VECTOR(struct surveyed) accesses;
};

struct tally *tally_new(const struct air_function *function);
void tally_free(struct tally *tally);

/* Fills a zeroed `reach`, for the caller to free. Returns false if the plan cannot be relied on:
   it is refused, or the loop may change what it was made from. */
bool tally_find(struct tally *tally, const uint64_t *slots, const struct plan_memory *memory,
                struct reach *reach);

#endif
