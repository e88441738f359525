/* Arrays that a loop only adds to. Each chunk adds to zeros of its own, which are then added in. */
#ifndef ACCEL_SUMS_H
#define ACCEL_SUMS_H

#include "codegen/plan/plan.h"

/* How many bytes of zeros a chunk needs. */
uint64_t sums_bytes(const struct plan *plan);
/* An array that `chunks` threads cannot sum like this, as it is misaligned or too large; or null.
 */
const struct plan_array *sums_find_unfit(const struct plan *plan, unsigned chunks);
/* Points the slots of those arrays into `zeros`. */
void sums_start_chunk(const struct plan *plan, char *zeros, uint64_t *chunk_slots);
/* Touches only the elements that the chunk changed, since a span may be an over-estimate. */
void sums_add_chunk(const struct plan *plan, const char *sums);

#endif
