/* A loop's kernels, built for each device and variant when first needed. Thread-safe. */
#ifndef ACCEL_PROGRAM_H
#define ACCEL_PROGRAM_H

#include "libgomp-offload/device.h"
#include "libgomp-offload/launch.h"

struct program {
    const struct device *device;
    struct kernel_variant variant;
    struct kernel *kernel;
    struct driver_kernel *handle; /* null if there is a `failure` */
    unsigned max_group_size;
    struct setback failure;
    _Atomic unsigned faults_in_a_row;
    _Atomic bool is_given_up; /* it has a handle, but a `failure` too */
    struct program *next;
};

/* The program for a launch on an open device, and in *shape a grid that it can run. Returns null
   after noting the launch's setback. */
const struct program *program_find(struct launch *launch, const struct device *device,
                                   struct kernel_shape *shape);

/* After each run, with its setback. A program that keeps meeting faults is not tried again. */
void program_note_run(const struct program *shared, const struct setback *setback);

#endif
