/* Collects what a survey finds as a set of bytes. */
#ifndef ACCEL_SUMMARY_PIECES_H
#define ACCEL_SUMMARY_PIECES_H

#include "codegen/plan/survey.h"
#include "libgomp-offload/residence/byte-set.h"

struct survey_run {
    const uint64_t *values; /* of the evaluated plan */
    const struct plan_memory *memory;
};

/* Returns false, adding nothing, if the pieces would cost more than moving the `estimate` bytes
   that they stand in for. It never does for a string, or if the estimate is UINT64_MAX. */
bool pieces_add(struct byte_set *set, struct survey *survey, const struct survey_run *run,
                uint64_t estimate);

#endif
