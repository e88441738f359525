/* The `write_specially` of each kind of blocking. */
#ifndef ACCEL_SCHEDULE_WAYS_H
#define ACCEL_SCHEDULE_WAYS_H

#include "codegen/schedule/blocking/jam.h"

/* products.c: passes through local memory what an inner loop computes from one position alone. */
bool write_staged_loop(struct jam *jam, struct air_value *value);

/* windows.c: unrolls an inner loop, so that copies share the loads that slide past them. Before
   the model is classified, the first turns a pair of loops so that those are the inner one's. */
void turn_windows(struct jam *jam);
bool write_window_loop(struct jam *jam, struct air_value *value);

/* transposes.c: loads along axis 1 what would be scattered along axis 0. */
bool write_transposed_load(struct jam *jam, struct air_value *value);

/* lanes.c: shares out a loop that folds values among the lanes of an iteration. The first
   readies such loops before the model is classified. */
void prepare_spread_loops(struct jam *jam);
bool write_spread_loop(struct jam *jam, struct air_value *value);

/* runs.c: makes one access of those of a thread's neighbouring copies. */
bool write_access_in_runs(struct jam *jam, struct air_value *value);

#endif
