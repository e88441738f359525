/* Tiles for two levels of which the inner gains or loses one iteration from row to row.

   They cover a box that has the rows with iterations, and is as wide as the longest. So whatever
   depends on one position alone is computed in some real iteration, and may be shared. An
   empty row does nothing: no store lies outside the inner level, and there are no reductions. */
#ifndef ACCEL_SCHEDULE_TRIANGLES_H
#define ACCEL_SCHEDULE_TRIANGLES_H

#include "codegen/schedule/steps.h"
#include "codegen/schedule/study.h"

/* Of a nest that is not rectangular. Its level is 0 if it is no triangle along axes 0 and 1. */
struct triangle triangle_find(const struct study *study);

/* The study of its box, whose extents go to the caller's array. */
struct study triangle_study(const struct study *study, struct triangle triangle,
                            uint64_t extents[3]);

/* For a draft whose loops are not mapped yet. `indexes` has each level's position in the box, and
   then its index. */
void triangle_place(struct draft *draft, struct air_builder *builder, struct air_value **indexes);

/* As draft_axis_extent, for a kernel with any kind of tiles; an i32. */
struct air_value *triangle_box_extent(const struct draft *draft, struct air_builder *builder,
                                      unsigned axis);

/* Whether these positions along the two axes, each an i32, are those of an iteration. */
struct air_value *triangle_has(const struct draft *draft, struct air_builder *builder,
                               struct air_value *const positions[2]);
/* Whether any are, in the tile that starts at these. */
struct air_value *triangle_meets_tile(const struct draft *draft, struct air_builder *builder,
                                      struct air_value *const origins[2]);

#endif
