/* Whether `auto` leaves a launch inline. gpu.h chooses between host threads and a GPU. */
#ifndef ACCEL_AUTOMATIC_H
#define ACCEL_AUTOMATIC_H

#include "libgomp-offload/launch.h"

/* About how many iterations all the loops of its nest run. */
double automatic_estimate_work(const struct launch *launch);

/* Whether it is too small for even host threads to pay. Needs no facts, and loads no driver. Ask
   once for each launch. */
bool automatic_is_tiny(struct launch *launch);
/* For `host`: whether the loop has come so often, and is so short, that waking threads would be
   most of its time. */
bool automatic_spares_threads(struct launch *launch);
/* Under `auto` or `host`, whether another such launch would run untimed and the same way. If so, it
   is counted in. */
bool automatic_repeats(struct loop *loop, enum choice_kind kind, double estimated_ns,
                       enum race_way way);
/* Whether the threads' copies of its accumulators would take longer than the loop. */
bool automatic_sums_cost_more(const struct launch *launch);

/* A tiny launch is about to run inline. If the first returns true, call the second afterwards. */
bool automatic_start_inline(const struct launch *launch);
void automatic_stop_inline(const struct loop *loop);

/* It has run on host threads. */
void automatic_note_host_run(const struct launch *launch);

/* How many rows it is worth finding. With more, the loop is faster inline. */
size_t automatic_most_rows(const struct launch *launch);

#endif
