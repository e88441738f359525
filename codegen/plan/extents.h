/* How far the iterations of a part reach in each array, whatever form its subscripts have. */
#ifndef ACCEL_PLAN_EXTENTS_H
#define ACCEL_PLAN_EXTENTS_H

#include "codegen/plan/interval.h"
#include "codegen/plan/plan.h"

struct extent {
    bool is_wanted;              /* worth reading index arrays for */
    struct bounds read, written; /* from the first address up to the end, if that is greater */
};

/* Fills in the wanted ones of `extents`, which has one for each array. They are never too small. */
void extents_find(const struct plan *part, plan_reader *read, struct extent *extents);

#endif
