/* The part of the independence test that concerns a plan's rows. */
#ifndef ACCEL_ROW_OVERLAPS_H
#define ACCEL_ROW_OVERLAPS_H

#include "libgomp-offload/independence.h"

/* How many leading levels the overlaps leave independent. If not all, sets *conflict. */
unsigned row_overlaps_count_levels(const struct plan *plan, struct conflict *conflict);

/* Whether a row may share bytes with another array, one of the two being written. */
bool row_overlaps_across_arrays(const struct plan *plan);
/* Whether a written row overlaps one that another pointer leads to. */
bool row_overlaps_within_arrays(const struct plan *plan);

#endif
