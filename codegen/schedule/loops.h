/* Changes to a loop that several steps make. */
#ifndef ACCEL_SCHEDULE_LOOPS_H
#define ACCEL_SCHEDULE_LOOPS_H

#include "codegen/air/build.h"

/* Replaces `loop` by its body, run once with `index` if `condition` holds. */
void loop_run_once(struct air_function *function, struct air_value *loop, struct air_value *index,
                   struct air_value *condition);

/* Gives `loop` a new count. Its body sees as the index `first` plus the new index, widened to the
   type of the old one. */
void loop_recount(struct air_function *function, struct air_value *loop, struct air_value *first,
                  struct air_value *count);

#endif
