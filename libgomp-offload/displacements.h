/* What the copies of accumulators and of work arrays on host threads have in common. */
#ifndef ACCEL_DISPLACEMENTS_H
#define ACCEL_DISPLACEMENTS_H

#include "codegen/plan/displacement.h"
#include "codegen/plan/plan.h"

/* From the bytes between `begin` and `end` to their copy at address `copy`. */
struct displacement displacement_to(uint64_t copy, uint64_t begin, uint64_t end);

/* Whether the chunk can tell the accesses to `region`, which belongs to `array` and lies between
   `begin` and `end`, from all others. */
bool displacement_is_clear(const struct plan *plan, const struct plan_array *array,
                           const struct air_value *region, uint64_t begin, uint64_t end);

#endif
