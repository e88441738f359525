/* Kernels and their launches. OpenCL has no addresses, so a pointer must be followed by its offset,
   as in all of accel's kernels, and must point to the device's memory. */
#include "testsuite/level-zero/kernels.h"

#include "testsuite/level-zero/memory.h"
#include "testsuite/level-zero/modules.h"

#include <stdlib.h>
#include <string.h>

struct value {
    bool is_set;
    uint64_t bits;
};

struct kernel {
    struct module *module;
    uint32_t group[3];
    unsigned users; /* launches that have not run */
    struct value values[];
};

struct launch {
    struct kernel *kernel;
    struct driver_launch backed;
    struct allocation **allocations; /* for each argument, or null; they follow the arguments */
    struct driver_argument arguments[];
};

static ze_result_t create(ze_module_handle_t module_handle, const ze_kernel_desc_t *description,
                          ze_kernel_handle_t *handle)
{
    LOCK_DRIVER();
    struct module *module = (struct module *)module_handle;
    if (strcmp(description->pKernelName, module->needs.name) != 0)
        return ZE_RESULT_ERROR_INVALID_KERNEL_NAME;
    struct kernel *kernel =
        new_object(sizeof *kernel + module->needs.param_count * sizeof *kernel->values);
    kernel->module = module;
    module->kernel_count++;
    *handle = (ze_kernel_handle_t)kernel;
    return ZE_RESULT_SUCCESS;
}

static ze_result_t destroy(ze_kernel_handle_t handle)
{
    LOCK_DRIVER();
    struct kernel *kernel = (struct kernel *)handle;
    if (kernel->users > 0)
        return REFUSE(HANDLE_OBJECT_IN_USE, "a kernel is destroyed before it has finished");
    kernel->module->kernel_count--;
    free(kernel);
    return ZE_RESULT_SUCCESS;
}

static ze_result_t get_properties(ze_kernel_handle_t handle, ze_kernel_properties_t *out)
{
    const struct module *module = ((struct kernel *)handle)->module;
    const struct needs *needs = &module->needs;
    *out = (ze_kernel_properties_t){
        out->stype,
        out->pNext,
        .numKernelArgs = needs->param_count,
        .requiredGroupSizeX = needs->group[0],
        .requiredGroupSizeY = needs->group[1],
        .requiredGroupSizeZ = needs->group[2],
        .maxSubgroupSize = 1,
        .maxNumSubgroups = module->max_group_size,
        .localMemSize = needs->local_bytes,
    };
    return ZE_RESULT_SUCCESS;
}

static bool is_legal_group(const struct module *module, const uint32_t group[3])
{
    const struct device_limits *limits = &module->device->description.limits;
    const uint32_t *required = module->needs.group;
    uint64_t threads = 1;
    for (unsigned axis = 0; axis < 3; axis++) {
        threads *= group[axis];
        if (threads == 0 || threads > limits->max_group_size || threads > module->max_group_size ||
            group[axis] > limits->max_group[axis] ||
            (required[axis] && group[axis] != required[axis]))
            return false;
    }
    return true;
}

static ze_result_t set_group(ze_kernel_handle_t handle, uint32_t x, uint32_t y, uint32_t z)
{
    struct kernel *kernel = (struct kernel *)handle;
    const uint32_t group[3] = {x, y, z};
    if (!is_legal_group(kernel->module, group))
        return REFUSE(INVALID_GROUP_SIZE_DIMENSION, "a group cannot be %ux%ux%u", x, y, z);
    memcpy(kernel->group, group, sizeof group);
    return ZE_RESULT_SUCCESS;
}

static ze_result_t set_argument(ze_kernel_handle_t handle, uint32_t index, size_t bytes,
                                const void *value)
{
    struct kernel *kernel = (struct kernel *)handle;
    const struct needs *needs = &kernel->module->needs;
    if (index >= needs->param_count)
        return REFUSE(INVALID_KERNEL_ARGUMENT_INDEX, "there is no argument %u", index);
    if (bytes != needs->params[index].bytes || bytes > sizeof(uint64_t))
        return REFUSE(INVALID_KERNEL_ARGUMENT_SIZE, "argument %u has another size", index);
    kernel->values[index] = (struct value){.is_set = true};
    if (value)
        memcpy(&kernel->values[index].bits, value, bytes);
    return ZE_RESULT_SUCCESS;
}

TABLE(Kernel, ze_kernel_dditable_t)
{
    table->pfnCreate = create;
    table->pfnDestroy = destroy;
    table->pfnGetProperties = get_properties;
    table->pfnSetGroupSize = set_group;
    table->pfnSetArgumentValue = set_argument;
}

static ze_result_t check_launch(const struct list *list, const struct kernel *kernel,
                                const uint64_t groups[3])
{
    const struct module *module = kernel->module;
    if (!list->can_compute || module->device != list->device || module->context != list->context)
        return REFUSE(INVALID_ARGUMENT, "this list cannot run this kernel");
    if (kernel->group[0] == 0)
        return REFUSE(INVALID_GROUP_SIZE_DIMENSION, "the group size is not set");
    for (unsigned axis = 0; axis < 3; axis++)
        if (groups[axis] == 0 || groups[axis] > list->device->description.limits.max_groups[axis])
            return REFUSE(INVALID_GLOBAL_WIDTH_DIMENSION, "axis %u has too many groups", axis);
    for (unsigned i = 0; i < module->needs.param_count; i++)
        if (!kernel->values[i].is_set)
            return REFUSE(INVALID_ARGUMENT, "argument %u is not set", i);
    return ZE_RESULT_SUCCESS;
}

static ze_result_t take_arguments(const struct list *list, struct launch *launch)
{
    const struct needs *needs = &launch->kernel->module->needs;
    const struct value *values = launch->kernel->values;
    for (unsigned i = 0; i < needs->param_count; i++) {
        unsigned index = launch->backed.argument_count++;
        if (!needs->params[i].is_pointer) {
            launch->arguments[index] =
                (struct driver_argument){needs->params[i].bytes, .bits = values[i].bits};
            continue;
        }
        const void *address = (const void *)(uintptr_t)values[i].bits;
        struct place place = {0};
        if (address && (!memory_locate(list->context, list->device, address, 0, &place) ||
                        !place.allocation->buffer))
            return REFUSE(INVALID_ARGUMENT, "argument %u is not in the device's memory", i);
        if (++i == needs->param_count)
            return REFUSE(UNSUPPORTED_FEATURE, "no offset follows the last pointer");
        launch->allocations[index] = place.allocation;
        launch->arguments[index] = (struct driver_argument){
            0, address ? place.allocation->buffer : NULL, place.offset + values[i].bits};
    }
    return ZE_RESULT_SUCCESS;
}

static void count_uses(struct launch *launch, int change)
{
    launch->kernel->users += change;
    for (unsigned i = 0; i < launch->backed.argument_count; i++)
        if (launch->allocations[i])
            launch->allocations[i]->users += change;
}

static bool run(struct device *device, void *details)
{
    struct launch *launch = details;
    count_uses(launch, -1);
    return backing->launch(device->queue, &launch->backed);
}

static struct launch *new_launch(struct kernel *kernel, const ze_group_count_t *groups)
{
    unsigned count = kernel->module->needs.param_count;
    struct launch *launch = new_object(
        sizeof *launch + count * (sizeof *launch->arguments + sizeof *launch->allocations));
    launch->kernel = kernel;
    launch->backed =
        (struct driver_launch){kernel->module->built,
                               {groups->groupCountX, groups->groupCountY, groups->groupCountZ},
                               {kernel->group[0], kernel->group[1], kernel->group[2]},
                               .arguments = launch->arguments};
    launch->allocations = (struct allocation **)&launch->arguments[count];
    return launch;
}

ze_result_t kernel_append(struct list *list, ze_kernel_handle_t handle,
                          const ze_group_count_t *groups, struct links links)
{
    struct launch *launch = new_launch((struct kernel *)handle, groups);
    ze_result_t result = check_launch(list, launch->kernel, launch->backed.groups);
    result = result ? result : take_arguments(list, launch);
    result = result ? result : order_append(list, run, launch, links);
    if (result)
        free(launch);
    else
        count_uses(launch, 1);
    return result;
}
