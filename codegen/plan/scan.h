#ifndef ACCEL_PLAN_SCAN_H
#define ACCEL_PLAN_SCAN_H

#include "codegen/plan/plan.h"

/* Signed integers of 4 or 8 `bytes`, at `origin` plus any multiple of `step`, in [begin, end). */
struct scan {
    uint64_t origin, step, begin, end;
    unsigned bytes;
    bool is_float; /* they are floats or doubles instead, and the next two the bits of doubles */
    int64_t least, most; /* both 0 if there are none */
    bool has_elements;
};

/* Finds the least and the greatest, skipping unreadable pages. Returns false if there are so many
   of those that the range cannot be an array. */
bool plan_scan(struct scan *scan, plan_reader *read);

/* Takes in the result of a scan of other elements of the same kind. */
void plan_scan_join(struct scan *scan, const struct scan *other);

#endif
