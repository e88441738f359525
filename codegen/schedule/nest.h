/* Finding the parts of an analysed function that both the shape and the kernel depend on. */
#ifndef ACCEL_SCHEDULE_NEST_H
#define ACCEL_SCHEDULE_NEST_H

#include "codegen/plan/plan.h"

/* Of private regions. The size in a `reserve` is a multiple of it. */
enum { NEST_REGION_ALIGNMENT = 16 };

/* A level may have several. */
bool nest_is_level_loop(const struct air_value *value, unsigned level);
/* The first loop of a level, in an analysed function or in a kernel that is not mapped yet. */
struct air_value *nest_level_loop(const struct air_function *function, unsigned level);
/* Whether no branch leads to a loop, or to any around it. */
bool nest_is_unconditional(const struct air_value *loop);
/* The host value that bounds a level's count. */
struct air_value *nest_level_bound(const struct air_function *function, unsigned level);
/* Whether the host value with this id is the count of a loop, and whether any such is 0. */
bool nest_is_count(const struct air_function *function, unsigned id);
bool nest_has_empty_loop(const struct plan *plan);

/* How much one thread needs for the private regions of constant size, and how much one takes. */
uint64_t nest_private_bytes(const struct air_function *function);
uint64_t nest_region_bytes(const struct air_value *region);
/* Whether those fit in a thread's own memory. */
bool nest_privates_fit(const struct air_function *function);
/* Whether `value` is a `reserve` for more than its region's constant size. Such a region lies in
 * scratch memory. */
bool nest_is_sized_at_launch(const struct air_value *value);
bool nest_needs_scratch(const struct air_function *function);

/* These take an evaluated plan. One thread's scratch memory: */
uint64_t nest_scratch_bytes(const struct plan *plan);
/* What variable-length arrays take of a chunk's stack. */
uint64_t nest_variable_stack_bytes(const struct plan *plan);
/* The user's name for the largest private region. */
const char *nest_largest_private(const struct plan *plan);

#endif
