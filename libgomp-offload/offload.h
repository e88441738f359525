/* Running a launch on a device. */
#ifndef ACCEL_OFFLOAD_H
#define ACCEL_OFFLOAD_H

#include "libgomp-offload/launch.h"
#include "libgomp-offload/residence/mapping.h"

/* What stays the same for launches that differ only in their payload. */
struct preparation {
    struct device *device;
    const struct program *program;
    struct kernel_shape shape;
    struct mapping mapping;
    bool needs_host; /* for more than starting its kernel */
    struct driver_argument *arguments;
    uint64_t generation; /* of the residence, when the arrays among those were found */
};

/* For a launch with iterations and facts. Returns null after noting its setback. */
struct preparation *offload_prepare(struct launch *launch, struct device *device);
void offload_discard(struct preparation *preparation);

enum offload_outcome {
    OFFLOAD_DONE,    /* the residence and the reductions' slots have the results, or soon will */
    OFFLOAD_NOT_RUN, /* the loop can still be run elsewhere; the launch's setback says why */
    OFFLOAD_FAILED,  /* an assertion does not hold, and memory is unchanged */
};

/* Ends the program if a device is lost with the only copy of some data. */
enum offload_outcome offload_run(struct launch *launch, struct preparation *preparation);

#endif
