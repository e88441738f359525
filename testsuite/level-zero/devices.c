/* Devices and their properties. The environment can make them differ from the OpenCL device:

   ZE_TEST_NO_FP64=1               no double
   ZE_TEST_NO_INT64_ATOMICS=1      no atomics of 64 bits
   ZE_TEST_NO_ROUNDED_DIVISION=1   no correctly rounded float division and square root
   ZE_TEST_NO_DENORMALS=1          no promise to keep float denormals
   ZE_TEST_GROUP_SIZE=N            the largest group that it reports, however small or absurd
   ZE_TEST_KERNEL_GROUP_SIZE=N     the largest group of each kernel, as if for lack of registers
   ZE_TEST_GROUP_COUNT=N           the most groups along an axis
   ZE_TEST_LOCAL_BYTES=N           local memory
   ZE_TEST_MEMORY_BYTES=N          device memory
   ZE_TEST_ALLOCATION_BYTES=N      the size that each allocation must stay below
   ZE_TEST_TIMESTAMP_BITS=N        the valid bits of its counter, which ticks at 19.2 MHz
   ZE_TEST_API_MINOR=N             version 1.N of the API
   ZE_TEST_GPU=1                   it claims to be a GPU */
#include "testsuite/level-zero/devices.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <time.h>

enum { MAX_DEVICES = 8, TICKS_A_SECOND = 19200000, NS_A_SECOND = 1000000000 };

static struct device devices[MAX_DEVICES];
static unsigned device_count, timestamp_bits;
static ze_api_version_t api_version;

static uint64_t setting(const char *name, uint64_t otherwise)
{
    const char *text = getenv(name);
    return text && *text ? strtoull(text, NULL, 0) : otherwise;
}

static void obey_settings(struct device *device)
{
    struct device_limits *limits = &device->description.limits;
    limits->has_fp64 &= !setting("ZE_TEST_NO_FP64", 0);
    limits->has_only_32_bit_atomics |= setting("ZE_TEST_NO_INT64_ATOMICS", 0) != 0;
    limits->has_exact_fp32_division &= !setting("ZE_TEST_NO_ROUNDED_DIVISION", 0);
    limits->has_fp32_denormals &= !setting("ZE_TEST_NO_DENORMALS", 0);
    limits->max_group_size = setting("ZE_TEST_GROUP_SIZE", limits->max_group_size);
    device->max_kernel_group_size = setting("ZE_TEST_KERNEL_GROUP_SIZE", limits->max_group_size);
    for (unsigned axis = 0; axis < 3; axis++) {
        limits->max_group[axis] = setting("ZE_TEST_GROUP_SIZE", limits->max_group[axis]);
        limits->max_groups[axis] = setting("ZE_TEST_GROUP_COUNT", limits->max_groups[axis]);
    }
    limits->local_bytes = setting("ZE_TEST_LOCAL_BYTES", limits->local_bytes);
    limits->memory_bytes = setting("ZE_TEST_MEMORY_BYTES", limits->memory_bytes);
    limits->max_allocation_bytes =
        setting("ZE_TEST_ALLOCATION_BYTES", limits->max_allocation_bytes);
    if (setting("ZE_TEST_GPU", 0))
        limits->device_class = DEVICE_GPU;
}

static void find_devices(void)
{
    api_version = ZE_MAKE_VERSION(1, setting("ZE_TEST_API_MINOR", 4));
    timestamp_bits = setting("ZE_TEST_TIMESTAMP_BITS", 36);
    backing = accel_driver(DRIVER_VERSION);
    unsigned count = backing->start();
    for (unsigned index = 0; index < count && device_count < MAX_DEVICES; index++) {
        struct device *device = &devices[device_count];
        device->index = index;
        if (backing->describe(index, &device->description)) {
            obey_settings(device);
            device_count++;
        }
    }
}

const struct device *device_first(void)
{
    return devices;
}

struct device *device_open(ze_device_handle_t handle)
{
    struct device *device = (struct device *)handle;
    if (!device->handle)
        device->handle = backing->open(device->index);
    if (device->handle && !device->queue)
        device->queue = backing->new_queue(device->handle);
    return device->queue ? device : NULL;
}

bool devices_finish(void)
{
    bool have_finished = true;
    for (unsigned i = 0; i < device_count; i++)
        have_finished &= !devices[i].queue || backing->wait(devices[i].queue);
    return have_finished;
}

uint64_t device_read_counter(void)
{
    static uint64_t first, noise;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    uint64_t ticks = now.tv_sec * TICKS_A_SECOND + now.tv_nsec * TICKS_A_SECOND / NS_A_SECOND;
    uint64_t mask = timestamp_bits < 64 ? (UINT64_C(1) << timestamp_bits) - 1 : UINT64_MAX;
    if (!first)
        first = ticks;
    noise += UINT64_C(0x9e3779b97f4a7c15);
    return ((ticks - first - 1) & mask) | (noise & ~mask);
}

static ze_result_t init(ze_init_flags_t flags)
{
    (void)flags;
    LOCK_DRIVER();
    if (!backing)
        find_devices();
    return device_count > 0 ? ZE_RESULT_SUCCESS : ZE_RESULT_ERROR_UNINITIALIZED;
}

TABLE(Global, ze_global_dditable_t)
{
    table->pfnInit = init;
}

/* Answers a query for a list of `total` items. Returns how many of them to write. */
static unsigned count_out(uint32_t *count, const void *items, unsigned total)
{
    bool wants_items = *count > 0 && items;
    *count = *count == 0 ? total : MIN(*count, total);
    return wants_items ? *count : 0;
}

static ze_result_t get_drivers(uint32_t *count, ze_driver_handle_t *drivers)
{
    if (count_out(count, drivers, 1))
        *drivers = (ze_driver_handle_t)&api_version;
    return ZE_RESULT_SUCCESS;
}

static ze_result_t get_api_version(ze_driver_handle_t driver, ze_api_version_t *version)
{
    (void)driver;
    *version = api_version;
    return ZE_RESULT_SUCCESS;
}

static ze_result_t get_driver_properties(ze_driver_handle_t driver, ze_driver_properties_t *out)
{
    (void)driver;
    *out = (ze_driver_properties_t){out->stype, out->pNext, .driverVersion = 1};
    return ZE_RESULT_SUCCESS;
}

static ze_result_t get_extensions(ze_driver_handle_t driver, uint32_t *count,
                                  ze_driver_extension_properties_t *extensions)
{
    (void)driver;
    count_out(count, extensions, 0);
    return ZE_RESULT_SUCCESS;
}

TABLE(Driver, ze_driver_dditable_t)
{
    table->pfnGet = get_drivers;
    table->pfnGetApiVersion = get_api_version;
    table->pfnGetProperties = get_driver_properties;
    table->pfnGetExtensionProperties = get_extensions;
}

static ze_result_t get_devices(ze_driver_handle_t driver, uint32_t *count,
                               ze_device_handle_t *handles)
{
    (void)driver;
    for (unsigned i = count_out(count, handles, device_count); i-- > 0;)
        handles[i] = (ze_device_handle_t)&devices[i];
    return ZE_RESULT_SUCCESS;
}

static const struct device_limits *limits_of(ze_device_handle_t handle)
{
    return &((struct device *)handle)->description.limits;
}

static ze_result_t get_properties(ze_device_handle_t handle, ze_device_properties_t *out)
{
    static const ze_device_type_t types[] = {[DEVICE_CPU] = ZE_DEVICE_TYPE_CPU,
                                             [DEVICE_GPU] = ZE_DEVICE_TYPE_GPU,
                                             [DEVICE_ACCELERATOR] = ZE_DEVICE_TYPE_FPGA};
    const struct driver_description *description = &((struct device *)handle)->description;
    bool is_newer = out->stype == ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2;
    if (is_newer && api_version < ZE_API_VERSION_1_2)
        return REFUSE(UNSUPPORTED_VERSION, "these properties need version 1.2");
    *out = (ze_device_properties_t){
        out->stype,
        out->pNext,
        .type = types[description->limits.device_class],
        .maxMemAllocSize = description->limits.max_allocation_bytes,
        .numEUsPerSubslice = 1,
        .numSubslicesPerSlice = description->limits.compute_units,
        .numSlices = 1,
        .timerResolution = is_newer ? TICKS_A_SECOND : NS_A_SECOND / TICKS_A_SECOND,
        .timestampValidBits = timestamp_bits,
    };
    snprintf(out->name, sizeof out->name, "test driver on %.200s", description->hardware);
    return ZE_RESULT_SUCCESS;
}

static ze_result_t get_compute(ze_device_handle_t handle, ze_device_compute_properties_t *out)
{
    const struct device_limits *limits = limits_of(handle);
    *out = (ze_device_compute_properties_t){
        out->stype,
        out->pNext,
        .maxTotalGroupSize = limits->max_group_size,
        .maxGroupSizeX = limits->max_group[0],
        .maxGroupSizeY = limits->max_group[1],
        .maxGroupSizeZ = limits->max_group[2],
        .maxGroupCountX = limits->max_groups[0],
        .maxGroupCountY = limits->max_groups[1],
        .maxGroupCountZ = limits->max_groups[2],
        .maxSharedLocalMemory = limits->local_bytes,
        .numSubGroupSizes = 1,
        .subGroupSizes = {1},
    };
    return ZE_RESULT_SUCCESS;
}

static ze_result_t get_module(ze_device_handle_t handle, ze_device_module_properties_t *out)
{
    enum { BASIC = ZE_DEVICE_FP_FLAG_INF_NAN | ZE_DEVICE_FP_FLAG_ROUND_TO_NEAREST };
    const struct device_limits *limits = limits_of(handle);
    *out = (ze_device_module_properties_t){
        out->stype,
        out->pNext,
        .spirvVersionSupported = ZE_MAKE_VERSION(1, 2),
        .flags = (limits->has_fp64 ? ZE_DEVICE_MODULE_FLAG_FP64 : 0) |
                 (limits->has_only_32_bit_atomics ? 0 : ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS),
        .fp32flags = BASIC | (limits->has_fp32_denormals ? ZE_DEVICE_FP_FLAG_DENORM : 0) |
                     (limits->has_exact_fp32_division ? ZE_DEVICE_FP_FLAG_ROUNDED_DIVIDE_SQRT : 0),
        .fp64flags = limits->has_fp64 ? BASIC | ZE_DEVICE_FP_FLAG_DENORM : 0,
        .maxArgumentsSize = limits->max_argument_bytes,
    };
    return ZE_RESULT_SUCCESS;
}

static ze_result_t get_memories(ze_device_handle_t handle, uint32_t *count,
                                ze_device_memory_properties_t *out)
{
    if (count_out(count, out, 1))
        *out = (ze_device_memory_properties_t){out->stype, out->pNext,
                                               .totalSize = limits_of(handle)->memory_bytes};
    return ZE_RESULT_SUCCESS;
}

static ze_result_t get_queue_groups(ze_device_handle_t handle, uint32_t *count,
                                    ze_command_queue_group_properties_t *out)
{
    (void)handle;
    for (unsigned i = count_out(count, out, QUEUE_GROUP_COUNT); i-- > 0;) {
        out[i].flags = ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY |
                       (i == COMPUTE_GROUP ? ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE : 0);
        out[i].maxMemoryFillPatternSize = 1;
        out[i].numQueues = 1;
    }
    return ZE_RESULT_SUCCESS;
}

TABLE(Device, ze_device_dditable_t)
{
    table->pfnGet = get_devices;
    table->pfnGetProperties = get_properties;
    table->pfnGetComputeProperties = get_compute;
    table->pfnGetModuleProperties = get_module;
    table->pfnGetMemoryProperties = get_memories;
    table->pfnGetCommandQueueGroupProperties = get_queue_groups;
}

static ze_result_t create_context(ze_driver_handle_t driver, const ze_context_desc_t *description,
                                  ze_context_handle_t *context)
{
    (void)driver, (void)description;
    *context = new_object(1);
    return ZE_RESULT_SUCCESS;
}

TABLE(Context, ze_context_dditable_t)
{
    table->pfnCreate = create_context;
}
