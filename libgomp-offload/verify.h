/* ACCEL_VERIFY: running a launch sequentially too, and comparing. */
#ifndef ACCEL_RUNTIME_VERIFY_H
#define ACCEL_RUNTIME_VERIFY_H

#include "libgomp-offload/launch.h"

/* Saves what a launch with iterations may overwrite. Returns null, with a message, if it cannot. */
struct verification *verify_start(const struct launch *launch);

/* Once the launch has run on `device`: undoes it, runs it sequentially, and reports the first
   difference. Memory and the reductions' slots are left with the sequential results. */
void verify_compare(struct verification *verification, const char *device);

void verify_free(struct verification *verification);

#endif
