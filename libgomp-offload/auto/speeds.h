/* How fast a loop has run, on host threads and on a GPU. Thread-safe: a lost update costs time. */
#ifndef ACCEL_SPEEDS_H
#define ACCEL_SPEEDS_H

#include "libgomp-offload/auto/forecast.h"

struct launch;
struct device_limits;

/* Times are over the estimate of effort.h. Zeroed at first. */
struct speeds {
    _Atomic unsigned host_runs, device_runs;
    _Atomic float open_ns, open_estimate; /* of short launches, which count as one run together */
    _Atomic float host_time;              /* the best of late */
    _Atomic float first_excess, device_excess;   /* over the forecast: once, and at least twice */
    _Atomic float shaped_effort, shaped_threads; /* of the latest launch whose grid was needed */
    _Atomic unsigned homeless_runs; /* in a row, of those that moved for the sake of a hold */
};

/* For a launch with iterations and facts. `gpu` is null until there is one. */
struct prospect speeds_foresee(const struct launch *launch, const struct device_limits *gpu);

bool speeds_know_host(const struct speeds *speeds);
/* A launch, or a part of one, has taken so long. */
void speeds_note_host(struct speeds *speeds, double estimated_ns, double ns);
/* Whether the loop's time on the GPU is still worth taking, and how far it was from the forecast.
 */
bool speeds_want_device_time(const struct speeds *speeds);
void speeds_note_device(const struct launch *launch, double excess_ns);

#endif
