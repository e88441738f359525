/* Builds and launches kernels on Level Zero. Each has a module of its own. */
#include "drivers/level-zero/kernels.h"

#include "drivers/error.h"
#include "drivers/level-zero/queue.h"
#include "drivers/spirv/tools.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

struct driver_kernel {
    struct driver_device *device;
    ze_module_handle_t module;
    ze_kernel_handle_t handle;
    pthread_mutex_t lock; /* arguments are state of the handle until the launch is appended */
};

static void add_build_log(ze_module_build_log_handle_t log)
{
    size_t size = 0;
    zero.zeModuleBuildLogGetString(log, &size, NULL);
    char *text = driver_new(size + 1);
    if (text && zero.zeModuleBuildLogGetString(log, &size, text) == ZE_RESULT_SUCCESS)
        driver_add_log(text);
    free(text);
}

/* Unless it is told, Intel's compiler divides floats roughly, and gives offsets 32 bits. */
static bool create_module(struct driver_kernel *kernel, const struct driver_code *code)
{
    const struct driver_device *device = kernel->device;
    const struct device_limits *limits = &device->limits;
    char flags[128];
    snprintf(flags, sizeof flags, "%s %s",
             limits->has_exact_fp32_division ? "-ze-fp32-correctly-rounded-divide-sqrt" : "",
             limits->max_allocation_bytes > UINT32_MAX ? "-ze-opt-greater-than-4GB-buffer-required"
                                                       : "");
    ze_module_desc_t description = {
        .stype = ZE_STRUCTURE_TYPE_MODULE_DESC,
        .format = code->is_binary ? ZE_MODULE_FORMAT_NATIVE : ZE_MODULE_FORMAT_IL_SPIRV,
        .inputSize = code->size,
        .pInputModule = code->bytes,
        .pBuildFlags = code->is_binary ? "" : flags,
    };
    ze_module_handle_t module = NULL;
    ze_module_build_log_handle_t log = NULL;
    if (ZERO(zeModuleCreate, device->context, device->handle, &description, &module, &log))
        kernel->module = module;
    else if (log)
        add_build_log(log);
    if (log)
        zero.zeModuleBuildLogDestroy(log);
    return kernel->module;
}

static bool create_kernel(struct driver_kernel *kernel, const char *name, unsigned *max_group_size)
{
    ze_kernel_desc_t description = {.stype = ZE_STRUCTURE_TYPE_KERNEL_DESC, .pKernelName = name};
    ze_kernel_properties_t properties = {.stype = ZE_STRUCTURE_TYPE_KERNEL_PROPERTIES};
    ze_kernel_handle_t handle;
    if (!ZERO(zeKernelCreate, kernel->module, &description, &handle))
        return false;
    kernel->handle = handle;
    if (!ZERO(zeKernelGetProperties, handle, &properties))
        return false;
    uint64_t own = (uint64_t)properties.maxSubgroupSize * properties.maxNumSubgroups;
    unsigned most = kernel->device->limits.max_group_size;
    *max_group_size = own > 0 ? MIN(own, most) : most;
    return true;
}

void zero_unload(struct driver_kernel *kernel)
{
    if (kernel->handle) {
        queue_wait_for_all(kernel->device);
        zero.zeKernelDestroy(kernel->handle);
    }
    if (kernel->module)
        zero.zeModuleDestroy(kernel->module);
    pthread_mutex_destroy(&kernel->lock);
    free(kernel);
}

struct driver_kernel *zero_build(struct driver_device *device, const struct driver_code *code,
                                 unsigned *max_group_size)
{
    struct driver_kernel *kernel =
        code->is_binary || spirv_validate(code) ? driver_new(sizeof *kernel) : NULL;
    if (!kernel)
        return NULL;
    kernel->device = device;
    pthread_mutex_init(&kernel->lock, NULL);
    if (create_module(kernel, code) && create_kernel(kernel, code->entry, max_group_size))
        return kernel;
    zero_unload(kernel);
    return NULL;
}

void *zero_save(struct driver_kernel *kernel, size_t *size)
{
    *size = 0;
    if (!ZERO(zeModuleGetNativeBinary, kernel->module, size, NULL))
        return NULL;
    void *binary = driver_new(*size);
    if (binary && ZERO(zeModuleGetNativeBinary, kernel->module, size, binary))
        return binary;
    free(binary);
    return NULL;
}

/* A pointer is two arguments: its buffer and its offset. */
static bool set_arguments(ze_kernel_handle_t kernel, const struct driver_launch *launch)
{
    uint32_t next = 0;
    for (unsigned i = 0; i < launch->argument_count; i++) {
        const struct driver_argument *argument = &launch->arguments[i];
        if (argument->scalar_bytes == 0 &&
            !ZERO(zeKernelSetArgumentValue, kernel, next++, sizeof(void *),
                  argument->buffer ? &argument->buffer : NULL))
            return false;
        uint32_t narrow = (uint32_t)argument->bits;
        bool is_narrow = argument->scalar_bytes == sizeof narrow;
        if (!ZERO(zeKernelSetArgumentValue, kernel, next++,
                  is_narrow ? sizeof narrow : sizeof argument->bits,
                  is_narrow ? (const void *)&narrow : &argument->bits))
            return false;
    }
    return true;
}

bool zero_launch(struct driver_queue *queue, const struct driver_launch *launch)
{
    struct driver_kernel *kernel = launch->kernel;
    const uint32_t *group = launch->group;
    ze_group_count_t groups = {launch->groups[0], launch->groups[1], launch->groups[2]};
    pthread_mutex_lock(&kernel->lock);
    bool launched = ZERO(zeKernelSetGroupSize, kernel->handle, group[0], group[1], group[2]) &&
                    set_arguments(kernel->handle, launch) &&
                    APPEND(zeCommandListAppendLaunchKernel, queue, kernel->handle, &groups);
    pthread_mutex_unlock(&kernel->lock);
    return launched;
}
