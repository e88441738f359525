/* Changes to a loop that several steps make. */
#ifndef ACCEL_SCHEDULE_LOOPS_H
#define ACCEL_SCHEDULE_LOOPS_H

#include "codegen/air/build.h"

/* Replaces `loop` by its body, run once with `index` if `condition` holds. */
void loop_run_once(struct air_function *function, struct air_value *loop, struct air_value *index,
                   struct air_value *condition);

/* A loop that runs once if an i1 holds, which stands for a branch while that is easier to handle.
   Its body is as air_loop leaves it. The second makes branches of all such loops. */
struct air_value *loop_if(struct air_builder *builder, struct air_value *condition,
                          unsigned carried_count, struct air_value *const *initial);
void loops_dissolve_ifs(struct air_function *function);

/* Gives `loop` a new count. Its body sees as the index `first` plus the new index, widened to the
   type of the old one. */
void loop_recount(struct air_function *function, struct air_value *loop, struct air_value *first,
                  struct air_value *count);
/* The same with `step` times the new index. All three have one type. */
void loop_step_through(struct air_function *function, struct air_value *loop,
                       struct air_value *first, struct air_value *step, struct air_value *count);

#endif
