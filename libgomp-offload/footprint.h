/* Which host bytes a launch needs on a device, and which it may change. */
#ifndef ACCEL_FOOTPRINT_H
#define ACCEL_FOOTPRINT_H

#include "libgomp-offload/box.h"

struct footprint {
    /* Disjoint ranges in ascending order. Each array, and each box below, lies in one. */
    struct box_list regions;
    struct box_list reads;         /* readable, and to be uploaded */
    struct box_list unsure_reads;  /* ranges to be uploaded, in which pages may be unreadable */
    struct box_list writes;        /* every byte of these is written */
    struct box_list unsure_writes; /* ranges, of which any bytes may be */
};

/* For an evaluated plan. The caller frees the items of each list. */
struct footprint footprint_find(const struct plan *plan);
/* Of a copy between ranges. `from` is null for one that reads nothing. */
struct footprint footprint_of_copy(const struct box *to, const struct box *from);

/* The range around all of an array that a device would reach. Its width is 0 if there is none. */
struct box footprint_span(const struct plan_array *array);

/* The disjoint ranges around all its arrays and rows, for the caller to free. */
struct box_list footprint_list_spans(const struct plan *plan);

/* An array that has an access at an address which is no multiple of its size, or null. */
const struct plan_array *footprint_find_misaligned(const struct plan *plan);

#endif
