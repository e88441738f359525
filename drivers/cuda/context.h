/* The CUDA driver's objects. Work happens in each device's primary context, which CUDA's own
   libraries share. It is current only during a call, so the program's own CUDA code finds its
   thread as it left it. A buffer is its device address. */
#ifndef ACCEL_CUDA_CONTEXT_H
#define ACCEL_CUDA_CONTEXT_H

#include "drivers/cuda/api.h"
#include "drivers/driver.h"
#include "drivers/error.h"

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

struct arguments {
    uint64_t values[MAX_ARGUMENTS];
    void *addresses[MAX_ARGUMENTS];
};

/* CUDA runs on little-endian hosts alone, so a narrow scalar starts where its 64 bits do. */
static inline bool pack_arguments(struct arguments *packed, const struct driver_launch *launch)
{
    if (launch->argument_count > MAX_ARGUMENTS)
        return driver_fail("the kernel has more than %d arguments", MAX_ARGUMENTS);
    for (unsigned i = 0; i < launch->argument_count; i++) {
        packed->values[i] = (uintptr_t)launch->arguments[i].buffer + launch->arguments[i].bits;
        packed->addresses[i] = &packed->values[i];
    }
    return true;
}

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
