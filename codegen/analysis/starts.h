/* Where a tile or a packed row starts: index * size, or index * (index + 1) / 2. isl can multiply
   neither, but the distance from one start to the next is affine. So each start is an atom that
   stands for no instruction, and isl is told its range and how it grows. */
#ifndef ACCEL_ANALYSIS_STARTS_H
#define ACCEL_ANALYSIS_STARTS_H

#include "codegen/analysis/model.h"

enum { MOST_STARTS = 48 };

struct start {
    struct air_value *atom, *index;
    struct poly twice;  /* its value, doubled, with the index as a factor */
    struct poly growth; /* up to the next index */
};

/* Makes starts of the products from which inner loops get their counts or their cursors. */
void find_tiles(struct model *model);

/* Each of these gives a failed polynomial unless the result is a start. */
struct poly start_from_product(struct model *model, struct poly one, struct poly other);
struct poly start_from_half(struct model *model, struct poly even);
/* The same value, with as much as belongs there moved into starts. */
struct poly with_starts(struct model *model, struct poly poly);
/* The same value, with the start of each tile as a product again. */
struct poly without_tiles(const struct model *model, struct poly poly);

struct condition define_start(struct model *model, const struct start *start);
/* Adds how the starts of two different iterations of `loop` lie to each other. Takes the set. */
isl_set *with_starts_in_order(struct model *model, isl_set *pairs, const struct air_value *loop);

#endif
