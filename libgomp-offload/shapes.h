/* Choosing a schedule takes longer than all the rest of a launch on resident data, so each loop
   remembers its last few choices. Unlike those of recall.h, they outlast a hold. Thread-safe. */
#ifndef ACCEL_SHAPES_H
#define ACCEL_SHAPES_H

#include "libgomp-offload/device.h"
#include "libgomp-offload/launch.h"

/* What schedule_shape gives for the launch's plan. */
struct kernel_shape shapes_find(const struct launch *launch, const struct launch_facts *facts,
                                const struct device *device);

#endif
