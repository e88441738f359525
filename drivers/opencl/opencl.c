/* Kernels, memory and queues on OpenCL 1.2. A buffer is a cl_mem, and never shares the host's
   memory, so that a CPU device exercises the same copies as a GPU. */
#include "drivers/error.h"
#include "drivers/opencl/copy.h"
#include "drivers/opencl/events.h"
#include "drivers/opencl/timers.h"
#include "drivers/opencl/language.h"
#include "drivers/opencl/queue.h"
#include "drivers/opencl/shield.h"

#include <pthread.h>
#include <stdlib.h>

struct driver_kernel {
    cl_program program;
    cl_kernel handle;
    pthread_mutex_t lock; /* arguments are state of the handle until the launch is enqueued */
    _Atomic bool has_run;
};

static bool add_build_log(const struct driver_device *device, cl_program program)
{
    size_t size = 0;
    clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = driver_new(size + 1);
    if (log && clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, size, log, NULL) ==
                   CL_SUCCESS)
        driver_add_log(log);
    free(log);
    return false;
}

static bool create_program(const struct driver_device *device, const struct driver_code *code,
                           cl_program *program)
{
    const unsigned char *binary = code->bytes;
    if (code->is_binary)
        return OPENCL_CREATE(*program, clCreateProgramWithBinary, device->context, 1, &device->id,
                             &code->size, &binary, NULL);
    return language_create_program(device->context, code, program);
}

static bool load(const struct driver_device *device, const struct driver_code *code,
                 struct driver_kernel *kernel, unsigned *max_group_size)
{
    if (!create_program(device, code, &kernel->program))
        return false;
    if (!OPENCL(clBuildProgram, kernel->program, 1, &device->id, device->build_options, NULL, NULL))
        return add_build_log(device, kernel->program);
    size_t most;
    if (!OPENCL_CREATE(kernel->handle, clCreateKernel, kernel->program, code->entry) ||
        !OPENCL(clGetKernelWorkGroupInfo, kernel->handle, device->id, CL_KERNEL_WORK_GROUP_SIZE,
                sizeof most, &most, NULL))
        return false;
    *max_group_size = most < INT32_MAX ? (unsigned)most : INT32_MAX;
    return true;
}

static void unload(struct driver_kernel *kernel)
{
    if (kernel->handle)
        clReleaseKernel(kernel->handle);
    if (kernel->program)
        clReleaseProgram(kernel->program);
    pthread_mutex_destroy(&kernel->lock);
    free(kernel);
}

static struct driver_kernel *build(struct driver_device *device, const struct driver_code *code,
                                   unsigned *max_group_size)
{
    struct driver_kernel *kernel = driver_new(sizeof *kernel);
    if (!kernel)
        return NULL;
    pthread_mutex_init(&kernel->lock, NULL);
    shield_raise();
    bool loaded = load(device, code, kernel, max_group_size);
    shield_lower();
    if (loaded)
        return kernel;
    unload(kernel);
    return NULL;
}

static void *get_binary(cl_program program, size_t *size)
{
    if (!OPENCL(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES, sizeof *size, size, NULL))
        return NULL;
    void *binary = driver_new(*size);
    if (binary &&
        OPENCL(clGetProgramInfo, program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL))
        return binary;
    free(binary);
    return NULL;
}

static void *save(struct driver_kernel *kernel, size_t *size)
{
    shield_raise();
    void *binary = get_binary(kernel->program, size);
    shield_lower();
    return binary;
}

static struct driver_buffer *allocate(struct driver_device *device, uint64_t bytes)
{
    cl_mem memory;
    if (!OPENCL_CREATE(memory, clCreateBuffer, device->context, CL_MEM_READ_WRITE, bytes, NULL))
        return NULL;
    return (struct driver_buffer *)memory;
}

static void release(struct driver_device *device, struct driver_buffer *buffer)
{
    (void)device;
    clReleaseMemObject((cl_mem)buffer);
}

/* The mapping of such a buffer is what vendors pin. It outlasts the queue that made it. */
static void *allocate_pinned(struct driver_device *device, uint64_t bytes)
{
    cl_command_queue queue;
    cl_mem buffer;
    void *memory = NULL;
    if (!OPENCL_CREATE(queue, clCreateCommandQueue, device->context, device->id, 0))
        return NULL;
    if (OPENCL_CREATE(buffer, clCreateBuffer, device->context, CL_MEM_ALLOC_HOST_PTR, bytes,
                      NULL) &&
        !OPENCL_CREATE(memory, clEnqueueMapBuffer, queue, buffer, CL_TRUE,
                       CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, NULL, NULL))
        clReleaseMemObject(buffer);
    clReleaseCommandQueue(queue);
    return memory;
}

static struct driver_queue *new_queue(struct driver_device *device)
{
    struct driver_queue *queue = driver_new(sizeof *queue);
    if (queue && OPENCL_CREATE(queue->handle, clCreateCommandQueue, device->context, device->id,
                               CL_QUEUE_PROFILING_ENABLE))
        return queue->next_relative = queue;
    free(queue);
    return NULL;
}

static bool enqueue_move(struct driver_queue *queue, struct driver_address to,
                         struct driver_address from, uint64_t bytes)
{
    return ENQUEUE(clEnqueueCopyBuffer, queue, (cl_mem)from.buffer, (cl_mem)to.buffer, from.offset,
                   to.offset, bytes);
}

static bool enqueue_fill(struct driver_queue *queue, struct driver_address to, uint8_t value,
                         uint64_t bytes)
{
    return ENQUEUE(clEnqueueFillBuffer, queue, (cl_mem)to.buffer, &value, sizeof value, to.offset,
                   bytes);
}

/* A pointer is two arguments: its buffer and its offset. */
static bool set_arguments(cl_kernel kernel, const struct driver_launch *launch)
{
    cl_uint next = 0;
    for (unsigned i = 0; i < launch->argument_count; i++) {
        const struct driver_argument *argument = &launch->arguments[i];
        cl_mem memory = (cl_mem)argument->buffer;
        if (argument->scalar_bytes == 0 &&
            !OPENCL(clSetKernelArg, kernel, next++, sizeof(cl_mem), &memory))
            return false;
        cl_uint narrow = (cl_uint)argument->bits;
        if (argument->scalar_bytes == sizeof narrow
                ? !OPENCL(clSetKernelArg, kernel, next++, sizeof narrow, &narrow)
                : !OPENCL(clSetKernelArg, kernel, next++, sizeof argument->bits, &argument->bits))
            return false;
    }
    return true;
}

static bool start_kernel(struct driver_queue *queue, const struct driver_launch *launch)
{
    struct driver_kernel *kernel = launch->kernel;
    size_t global[3], local[3];
    for (unsigned axis = 0; axis < 3; axis++) {
        local[axis] = launch->group[axis];
        global[axis] = launch->groups[axis] * local[axis];
    }
    pthread_mutex_lock(&kernel->lock);
    bool launched = set_arguments(kernel->handle, launch) &&
                    OPENCL(clEnqueueNDRangeKernel, queue->handle, kernel->handle, 3, NULL, global,
                           local, 0, NULL, queue_next_event(queue));
    pthread_mutex_unlock(&kernel->lock);
    return launched && queue_submit(queue);
}

/* PoCL still compiles during a kernel's first run, so the program must not go on before its signal
   handlers are back. A failure is left for the next wait to report. */
static bool enqueue_launch(struct driver_queue *queue, const struct driver_launch *launch)
{
    if (launch->kernel->has_run)
        return start_kernel(queue, launch);
    shield_raise();
    bool launched = start_kernel(queue, launch);
    if (launched && clFinish(queue->handle) == CL_SUCCESS)
        launch->kernel->has_run = true;
    shield_lower();
    return launched;
}

static void *native_queue(struct driver_queue *queue)
{
    queue->is_shared = true;
    return queue->handle;
}

static void *native_address(struct driver_address address)
{
    (void)address;
    return NULL;
}

const struct driver *accel_driver(unsigned version)
{
    static const struct driver table = {
        .error = driver_error,
        .start = opencl_start,
        .describe = opencl_describe,
        .open = opencl_open,
        .build = build,
        .save = save,
        .unload = unload,
        .disassemble = language_disassemble,
        .allocate = allocate,
        .release = release,
        .allocate_pinned = allocate_pinned,
        .new_queue = new_queue,
        .copy = opencl_copy,
        .move = enqueue_move,
        .fill = enqueue_fill,
        .launch = enqueue_launch,
        .wait = queue_finish,
        .new_event = opencl_new_event,
        .free_event = opencl_free_event,
        .record = opencl_record,
        .await = opencl_await,
        .wait_for_event = opencl_wait_for_event,
        .new_timer = opencl_new_timer,
        .start_timer = opencl_start_timer,
        .stop_timer = opencl_stop_timer,
        .read_timer = opencl_read_timer,
        .native_queue = native_queue,
        .native_address = native_address,
    };
    return version == DRIVER_VERSION ? &table : NULL;
}
