/* NVIDIA GPUs through the CUDA Driver API. */
#include "drivers/cuda/context.h"
#include "drivers/cuda/copy.h"
#include "drivers/cuda/events.h"
#include "drivers/cuda/pinned.h"
#include "drivers/cuda/replay.h"
#include "drivers/cuda/timers.h"
#include "drivers/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned start(void)
{
    int count = 0;
    if (!cuda_bind() || !CUDA(cuInit, 0) || !CUDA(cuDeviceGetCount, &count))
        return 0;
    if (count == 0)
        driver_fail("NVIDIA's driver finds no GPU");
    return (unsigned)count;
}

static bool get_attribute(CUdevice handle, CUdevice_attribute attribute, unsigned *value)
{
    return CUDA(cuDeviceGetAttribute, (int *)value, attribute, handle);
}

static bool get_limits(CUdevice handle, struct device_limits *limits)
{
    size_t memory;
    unsigned shared, generation;
    if (!CUDA(cuDeviceTotalMem_v2, &memory, handle) ||
        !get_attribute(handle, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, &generation) ||
        !get_attribute(handle, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK, &shared))
        return false;
    *limits = (struct device_limits){
        .device_class = DEVICE_GPU,
        .local_bytes = shared,
        .memory_bytes = memory,
        .max_allocation_bytes = memory,
        .max_argument_bytes = MAX_ARGUMENT_BYTES,
        .pointer_argument_bytes = sizeof(CUdeviceptr),
        .has_fp64 = true,
        .has_fp64_matrices = generation == 9 || generation == 10,
        .has_float_atomics = generation >= 6,
        .has_fp32_denormals = true,
        .has_exact_fp32_division = true,
    };
    for (unsigned axis = 0; axis < 3; axis++) {
        unsigned groups;
        if (!get_attribute(handle, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X + axis, &groups) ||
            !get_attribute(handle, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X + axis,
                           &limits->max_group[axis]))
            return false;
        limits->max_groups[axis] = groups;
    }
    return get_attribute(handle, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT,
                         &limits->compute_units) &&
           get_attribute(handle, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
                         &limits->max_group_size);
}

static bool describe(unsigned index, struct driver_description *description)
{
    CUdevice handle;
    int version;
    unsigned major, minor;
    if (!CUDA(cuDeviceGet, &handle, (int)index) || !CUDA(cuDriverGetVersion, &version) ||
        !CUDA(cuDeviceGetName, description->hardware, sizeof description->hardware, handle) ||
        !get_attribute(handle, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, &major) ||
        !get_attribute(handle, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, &minor))
        return false;
    snprintf(description->software, sizeof description->software, "CUDA %d.%d, sm_%u%u",
             version / 1000, version % 1000 / 10, major, minor);
    return get_limits(handle, &description->limits);
}

static struct driver_device *open_device(unsigned index)
{
    CUdevice handle;
    struct driver_device *device = driver_new(sizeof *device);
    if (device && CUDA(cuDeviceGet, &handle, (int)index) &&
        get_attribute(handle, CU_DEVICE_ATTRIBUTE_MAX_PITCH, &device->max_pitch) &&
        CUDA(cuDevicePrimaryCtxRetain, &device->context, handle))
        return device;
    free(device);
    return NULL;
}

/* The linker owns its output, so that is copied. */
static bool link_ptx(CUlinkState link, const struct driver_code *code, struct driver_kernel *kernel)
{
    void *cubin;
    if (!CUDA(cuLinkAddData_v2, link, CU_JIT_INPUT_PTX, (void *)code->bytes, code->size + 1,
              code->entry, 0, NULL, NULL) ||
        !CUDA(cuLinkComplete, link, &cubin, &kernel->cubin_size))
        return false;
    kernel->cubin = driver_new(kernel->cubin_size);
    if (kernel->cubin)
        memcpy(kernel->cubin, cubin, kernel->cubin_size);
    return kernel->cubin != NULL;
}

/* Loading the PTX as a module would compile it too, but leave no cubin to cache. */
static bool compile(const struct driver_code *code, struct driver_kernel *kernel)
{
    char log[DRIVER_ERROR_BYTES] = "";
    CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void *values[] = {log, (void *)(sizeof log - 1)};
    CUlinkState link;
    if (!CUDA(cuLinkCreate_v2, 2, options, values, &link))
        return false;
    bool linked = link_ptx(link, code, kernel) || driver_add_log(log);
    cuda.cuLinkDestroy(link);
    return linked;
}

static bool load(const struct driver_code *code, struct driver_kernel *kernel,
                 unsigned *max_group_size)
{
    return (code->is_binary || compile(code, kernel)) &&
           CUDA(cuModuleLoadData, &kernel->module, code->is_binary ? code->bytes : kernel->cubin) &&
           CUDA(cuModuleGetFunction, &kernel->function, kernel->module, code->entry) &&
           CUDA(cuFuncGetAttribute, (int *)max_group_size, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
                kernel->function);
}

static void unload(struct driver_kernel *kernel)
{
    if (kernel->module && enter(kernel->device))
        leave(cuda.cuModuleUnload(kernel->module) == CUDA_SUCCESS);
    free(kernel->cubin);
    free(kernel);
}

static struct driver_kernel *build(struct driver_device *device, const struct driver_code *code,
                                   unsigned *max_group_size)
{
    struct driver_kernel *kernel = driver_new(sizeof *kernel);
    if (!kernel)
        return NULL;
    kernel->device = device;
    if (enter(device) && leave(load(code, kernel, max_group_size)))
        return kernel;
    unload(kernel);
    return NULL;
}

static void *save(struct driver_kernel *kernel, size_t *size)
{
    void *cubin = kernel->cubin;
    kernel->cubin = NULL;
    *size = kernel->cubin_size;
    return cubin;
}

static struct driver_buffer *allocate(struct driver_device *device, uint64_t bytes)
{
    CUdeviceptr address;
    if (enter(device) && leave(CUDA(cuMemAlloc_v2, &address, bytes)))
        return (struct driver_buffer *)(uintptr_t)address;
    return NULL;
}

static void release(struct driver_device *device, struct driver_buffer *buffer)
{
    if (enter(device))
        leave(CUDA(cuMemFree_v2, (uintptr_t)buffer));
}

static struct driver_queue *new_queue(struct driver_device *device)
{
    struct driver_queue *queue = driver_new(sizeof *queue);
    if (queue && enter(device) &&
        leave(CUDA(cuStreamCreate, &queue->stream, CU_STREAM_NON_BLOCKING))) {
        queue->device = device;
        return queue;
    }
    free(queue);
    return NULL;
}

static bool enqueue_move(struct driver_queue *queue, struct driver_address to,
                         struct driver_address from, uint64_t bytes)
{
    return enter(queue->device) &&
           leave(CUDA(cuMemcpyDtoDAsync_v2, (uintptr_t)to.buffer + to.offset,
                      (uintptr_t)from.buffer + from.offset, bytes, queue->stream));
}

static bool enqueue_fill(struct driver_queue *queue, struct driver_address to, uint8_t value,
                         uint64_t bytes)
{
    return enter(queue->device) && leave(CUDA(cuMemsetD8Async, (uintptr_t)to.buffer + to.offset,
                                              value, bytes, queue->stream));
}

static bool enqueue_launch(struct driver_queue *queue, const struct driver_launch *launch)
{
    struct arguments arguments;
    const uint64_t *groups = launch->groups;
    const uint32_t *group = launch->group;
    return pack_arguments(&arguments, launch) && enter(queue->device) &&
           leave(CUDA(cuLaunchKernel, launch->kernel->function, (unsigned)groups[0],
                      (unsigned)groups[1], (unsigned)groups[2], group[0], group[1], group[2], 0,
                      queue->stream, arguments.addresses, NULL));
}

static bool wait_for_queue(struct driver_queue *queue)
{
    return enter(queue->device) && leave(CUDA(cuStreamSynchronize, queue->stream));
}

static void *native_queue(struct driver_queue *queue)
{
    return queue->stream;
}

static void *native_address(struct driver_address address)
{
    return (void *)((uintptr_t)address.buffer + address.offset);
}

const struct driver *accel_driver(unsigned version)
{
    static const struct driver table = {
        .error = driver_error,
        .start = start,
        .describe = describe,
        .open = open_device,
        .build = build,
        .save = save,
        .unload = unload,
        .allocate = allocate,
        .release = release,
        .allocate_pinned = cuda_allocate_pinned,
        .view_pinned = cuda_view_pinned,
        .pin = cuda_pin,
        .unpin = cuda_unpin,
        .new_queue = new_queue,
        .copy = cuda_copy,
        .move = enqueue_move,
        .fill = enqueue_fill,
        .launch = enqueue_launch,
        .wait = wait_for_queue,
        .new_event = cuda_new_event,
        .free_event = cuda_free_event,
        .record = cuda_record,
        .await = cuda_await,
        .wait_for_event = cuda_wait_for_event,
        .new_timer = cuda_new_timer,
        .start_timer = cuda_start_timer,
        .stop_timer = cuda_stop_timer,
        .read_timer = cuda_read_timer,
        .new_replay = cuda_new_replay,
        .update_replay = cuda_update_replay,
        .replay = cuda_replay,
        .free_replay = cuda_free_replay,
        .native_queue = native_queue,
        .native_address = native_address,
    };
    return version == DRIVER_VERSION ? &table : NULL;
}
