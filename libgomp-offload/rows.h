/* Gathers a plan's rows into few ranges. Rows from `malloc` lie side by side, so they move
   together with the small gaps between them. */
#ifndef ACCEL_ROWS_H
#define ACCEL_ROWS_H

#include "libgomp-offload/box.h"

/* These add to the end of a list from malloc. A cluster is a range that takes one stretch of device
   memory, and holds whole each range of rows that are read or written. */
void rows_add_clusters(const struct plan *plan, struct box_list *list);
void rows_add_ranges(const struct plan *plan, bool written, struct box_list *list);

/* How many steps of a binary search tell the clusters apart. */
uint8_t rows_count_steps(const struct plan *plan);

uint64_t rows_count_bytes(const struct plan *plan);

#endif
