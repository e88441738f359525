/* The CUDA driver's objects. Work happens in each device's primary context, which CUDA's own
   libraries share. It is current only during a call, so the program's own CUDA code finds its
   thread as it left it. A buffer is its device address. */
#ifndef ACCEL_CUDA_CONTEXT_H
#define ACCEL_CUDA_CONTEXT_H

#include "drivers/cuda/api.h"
#include "drivers/driver.h"

enum { MAX_ARGUMENT_BYTES = 4096, MAX_ARGUMENTS = MAX_ARGUMENT_BYTES / 4 };

struct driver_device {
    CUcontext context;
    unsigned max_pitch;
    CUevent origin; /* from which timers measure; null until one is read */
    int64_t origin_ns;
};

struct driver_kernel {
    struct driver_device *device;
    CUmodule module;
    CUfunction function;
    void *cubin; /* until it is saved */
    size_t cubin_size;
};

struct driver_queue {
    struct driver_device *device;
    CUstream stream;
};

static inline bool enter(const struct driver_device *device)
{
    return CUDA(cuCtxPushCurrent_v2, device->context);
}

/* Passes on the outcome of what was done in the context. */
static inline bool leave(bool succeeded)
{
    CUcontext context;
    cuda.cuCtxPopCurrent_v2(&context);
    return succeeded;
}

#endif
