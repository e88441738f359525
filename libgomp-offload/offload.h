/* Running a launch on a device. */
#ifndef ACCEL_OFFLOAD_H
#define ACCEL_OFFLOAD_H

#include "libgomp-offload/device.h"
#include "libgomp-offload/launch.h"

enum offload_outcome {
    OFFLOAD_DONE,    /* memory and the reductions' slots hold the results */
    OFFLOAD_NOT_RUN, /* the loop can still be run elsewhere */
    OFFLOAD_FAILED,  /* an assertion does not hold, and memory is unchanged */
    OFFLOAD_LOST,    /* some of its inputs are overwritten, and some of its results are missing */
};

/* For a launch with iterations and facts. Notes its setback if the device is why the loop has not
 * run. */
enum offload_outcome offload_run(struct launch *launch, struct device *device);

#endif
