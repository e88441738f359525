/* Finding the parts of an analysed function that both the shape and the kernel depend on. */
#ifndef ACCEL_SCHEDULE_NEST_H
#define ACCEL_SCHEDULE_NEST_H

#include "codegen/plan/plan.h"

/* The loop of a level, in an analysed function or in a kernel that is not mapped yet. */
struct air_value *nest_level_loop(const struct air_function *function, unsigned level);
/* The host value that bounds a level's count. */
struct air_value *nest_level_bound(const struct air_function *function, unsigned level);
/* How much private memory one thread needs, and how much of that a region takes. */
uint64_t nest_private_bytes(const struct air_function *function);
uint64_t nest_region_bytes(const struct air_value *region);
/* Whether that is too much for a thread's own memory. */
bool nest_needs_scratch(const struct air_function *function);
/* The user's name for the largest private region. */
const char *nest_largest_private(const struct air_function *function);

#endif
