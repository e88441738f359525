/* A long launch runs on host threads in parts, whose times tell how fast the host is. `cost` is
   that of moving to a GPU, in nanoseconds. */
#ifndef ACCEL_PARTS_H
#define ACCEL_PARTS_H

#include "libgomp-offload/launch.h"

/* Of one launch. Zeroed at first. */
struct parts {
    double latest_ns;
    double checking_count; /* the iterations of the next part if it checks a forecast, else 0 */
    double checked_ns;     /* of such parts in a row */
};

bool parts_are_worthwhile(const struct launch *launch, double cost);
/* Whether the host has been timed, and a short part could check that time. */
bool parts_can_check(const struct launch *launch, double cost);

/* The forecast favours a GPU. Returns whether the parts so far bear out the host's time in it. */
bool parts_confirm(struct parts *parts, const struct launch *launch, double cost);

void parts_run_next(struct parts *parts, struct launch *launch);
void parts_run_as_one(struct launch *launch);

#endif
