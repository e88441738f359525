/* A thread's place in the grid, with the three axes counted as one. */
#ifndef ACCEL_SCHEDULE_GRID_H
#define ACCEL_SCHEDULE_GRID_H

#include "codegen/air/build.h"

/* Within its group, as an i32. */
struct air_value *grid_thread_number(struct air_builder *builder);
/* As an i64. The grid must have fewer than 2^32 groups. */
struct air_value *grid_group_number(struct air_builder *builder);

#endif
