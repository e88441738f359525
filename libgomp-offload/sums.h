/* The copies of a launch's accumulators on host threads. The first chunk updates the arrays
   themselves, and each other chunk has copies, which are then merged in order. */
#ifndef ACCEL_SUMS_H
#define ACCEL_SUMS_H

#include "libgomp-offload/displacements.h"
#include "libgomp-offload/message.h"

/* How many bytes of copies a chunk needs. */
uint64_t sums_bytes(const struct plan *plan);
/* How many chunks have room for them, up to `threads`. */
unsigned sums_limit_chunks(const struct plan *plan, unsigned threads);
/* Whether chunks can have copies at all. If not, notes why. */
bool sums_check(const struct plan *plan, struct setback *setback);

/* Fills a chunk's copies, and sets the displacements that lead there: see plan_displacement_count.
 */
void sums_start_chunk(const struct plan *plan, char *copies, struct displacement *displacements);
/* Merges the copies of `count` chunks into one of `parts` parts of each array. Touches only the
   elements that a chunk updated, since a span may be an over-estimate. */
void sums_merge(const struct plan *plan, const char *copies, unsigned count, unsigned part,
                unsigned parts);

#endif
