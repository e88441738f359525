/* A thread's place in the grid, with the three axes counted as one. */
#ifndef ACCEL_SCHEDULE_GRID_H
#define ACCEL_SCHEDULE_GRID_H

#include "codegen/air/build.h"

unsigned grid_group_size(const struct air_function *kernel);
/* Adds a region of local memory to the first block. */
struct air_value *grid_new_local(struct air_function *kernel, uint64_t bytes);

/* Within its group, as an i32. */
struct air_value *grid_thread_number(struct air_builder *builder);
/* As an i64. The grid must have fewer than 2^32 groups. */
struct air_value *grid_group_number(struct air_builder *builder);

#endif
