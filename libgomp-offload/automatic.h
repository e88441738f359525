/* Where `auto` puts a launch that has iterations. */
#ifndef ACCEL_AUTOMATIC_H
#define ACCEL_AUTOMATIC_H

#include "libgomp-offload/device.h"
#include "libgomp-offload/launch.h"

/* About how many iterations all the loops of its nest run. */
double automatic_estimate_work(const struct launch *launch);

/* Whether it is too small for even host threads to pay. Needs no facts, and loads no driver. */
bool automatic_is_tiny(const struct launch *launch);

/* A GPU that would pay for its start and its copies, or null for host threads. */
struct device *automatic_find_gpu(const struct launch *launch);

/* It has run on host threads, and has its costs. */
void automatic_note_host_run(const struct launch *launch);

/* The GPU, or null. From then on its start counts as paid for. */
struct device *automatic_start_gpu(void);

/* How many rows it is worth finding. With more, the loop is faster inline. */
size_t automatic_most_rows(const struct launch *launch);

#endif
