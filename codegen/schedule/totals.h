/* What one thread has found for each reduction: the `totals` of a draft. */
#ifndef ACCEL_SCHEDULE_TOTALS_H
#define ACCEL_SCHEDULE_TOTALS_H

#include "codegen/air/vector.h"
#include "codegen/schedule/steps.h"

/* Sets them to the identities. */
void totals_start(struct draft *draft);

/* Call after any of them may have been replaced. */
void totals_follow(struct draft *draft);

/* A loop that carries them. The builder moves into it, and out again. */
struct air_value *totals_open_loop(struct draft *draft, struct air_builder *builder,
                                   struct air_value *count);
void totals_close_loop(struct draft *draft, struct air_builder *builder, struct air_value *loop);

/* Adds a `yield` of those parts before the kernel returns, or gives null if there are none. The
   second takes them from it again, and removes it. */
struct air_value *totals_anchor(struct draft *draft);
void totals_release(struct draft *draft, struct air_value *anchor);

#endif
