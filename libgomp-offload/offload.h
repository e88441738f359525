/* Running a launch on a device. */
#ifndef ACCEL_OFFLOAD_H
#define ACCEL_OFFLOAD_H

#include "libgomp-offload/launch.h"
#include "libgomp-offload/residence/mapping.h"

/* Called before a launch looks at its slots or writes to the host. If it returns false, the launch
   is taken back with no setback. */
struct turn {
    bool (*await)(void *context);
    void *context;
};

/* What stays the same for launches that differ only in their payload. */
struct preparation {
    struct device *device;
    const struct program *program;
    struct kernel_shape shape;
    struct mapping mapping;
    bool needs_host; /* for more than starting its kernel */
    struct driver_argument *arguments;
    uint64_t generation;     /* of the residence, when the arrays among those were found */
    const struct turn *turn; /* null unless the caller sets it */
};

/* For a launch with iterations and facts. Returns null after noting its setback. */
struct preparation *offload_prepare(struct launch *launch, struct device *device);
void offload_discard(struct preparation *preparation);

enum offload_outcome {
    OFFLOAD_DONE,    /* the residence and the reductions' slots have the results, or soon will */
    OFFLOAD_NOT_RUN, /* the loop can still be run elsewhere; the launch's setback says why */
    OFFLOAD_FAILED,  /* an assertion does not hold, and memory is unchanged */
};

/* Whether a kernel might run and then not count, for a failed assertion or a NaN. */
bool offload_may_be_void(const struct plan *plan);

/* Ends the program if a device is lost with the only copy of some data. */
enum offload_outcome offload_run(struct launch *launch, struct preparation *preparation);

#endif
