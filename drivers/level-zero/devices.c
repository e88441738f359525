/* Finds Level Zero devices through the loader, and reads their limits. */
#include "drivers/level-zero/devices.h"

#include "drivers/error.h"

#include <stdio.h>
#include <sys/param.h>

enum { MAX_DRIVERS = 16, MAX_DEVICES = 64, MAX_QUEUE_GROUPS = 16 };

static struct driver_device devices[MAX_DEVICES];

struct properties {
    ze_driver_properties_t driver;
    ze_device_properties_t device;
    ze_device_compute_properties_t compute;
    ze_device_module_properties_t module;
    uint64_t memory_bytes;
};

/* Returns the new count. A driver that fails must not hide the others. */
static unsigned add_devices(ze_driver_handle_t driver, unsigned count)
{
    ze_device_handle_t handles[MAX_DEVICES];
    uint32_t found = MAX_DEVICES;
    if (!ZERO(zeDeviceGet, driver, &found, handles))
        return count;
    for (unsigned i = 0; i < found && count < MAX_DEVICES; i++)
        devices[count++] =
            (struct driver_device){driver, handles[i], .lock = PTHREAD_MUTEX_INITIALIZER};
    return count;
}

static bool list_drivers(ze_driver_handle_t drivers[MAX_DRIVERS], uint32_t *count)
{
    ze_result_t result = zero.zeInit(0);
    if (result == ZE_RESULT_ERROR_UNINITIALIZED)
        return driver_fail("no Level Zero driver has a device (Intel's GPUs have such a driver)");
    if (!zero_check("zeInit", result) || !ZERO(zeDriverGet, count, NULL))
        return false;
    *count = MIN(*count, MAX_DRIVERS);
    return ZERO(zeDriverGet, count, drivers);
}

unsigned zero_start(void)
{
    ze_driver_handle_t drivers[MAX_DRIVERS];
    uint32_t driver_count = 0;
    if (!zero_bind() || !list_drivers(drivers, &driver_count))
        return 0;
    driver_fail("no Level Zero driver offers a device");
    unsigned count = 0;
    for (unsigned i = 0; i < driver_count; i++)
        count = add_devices(drivers[i], count);
    return count;
}

/* Allocations all come from the first memory. A device without any uses the host's. */
static bool get_memory(ze_device_handle_t handle, struct properties *all)
{
    ze_device_memory_properties_t memory = {.stype = ZE_STRUCTURE_TYPE_DEVICE_MEMORY_PROPERTIES};
    uint32_t count = 1;
    if (!ZERO(zeDeviceGetMemoryProperties, handle, &count, &memory))
        return false;
    all->memory_bytes = count > 0 ? memory.totalSize : all->device.maxMemAllocSize;
    return true;
}

static bool get_properties(const struct driver_device *device, struct properties *all)
{
    ze_api_version_t version;
    if (!ZERO(zeDriverGetApiVersion, device->driver, &version))
        return false;
    *all = (struct properties){
        .driver.stype = ZE_STRUCTURE_TYPE_DRIVER_PROPERTIES,
        .device.stype = version >= ZE_API_VERSION_1_2 ? ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2
                                                      : ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES,
        .compute.stype = ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_PROPERTIES,
        .module.stype = ZE_STRUCTURE_TYPE_DEVICE_MODULE_PROPERTIES,
    };
    return ZERO(zeDriverGetProperties, device->driver, &all->driver) &&
           ZERO(zeDeviceGetProperties, device->handle, &all->device) &&
           ZERO(zeDeviceGetModuleProperties, device->handle, &all->module) &&
           (all->module.spirvVersionSupported >= ZE_MAKE_VERSION(1, 2) ||
            driver_fail("no Level Zero device takes SPIR-V 1.2")) &&
           ZERO(zeDeviceGetComputeProperties, device->handle, &all->compute) &&
           get_memory(device->handle, all);
}

static enum device_class classify(ze_device_type_t type)
{
    if (type == ZE_DEVICE_TYPE_GPU)
        return DEVICE_GPU;
    return type == ZE_DEVICE_TYPE_CPU ? DEVICE_CPU : DEVICE_ACCELERATOR;
}

/* A group runs on one subslice. Early versions want allocations below the stated maximum. */
static struct device_limits find_limits(const struct properties *all)
{
    const ze_device_compute_properties_t *compute = &all->compute;
    const ze_device_module_properties_t *module = &all->module;
    return (struct device_limits){
        .device_class = classify(all->device.type),
        .compute_units = MAX(all->device.numSlices * all->device.numSubslicesPerSlice, 1),
        .max_group_size = MIN(compute->maxTotalGroupSize, INT32_MAX),
        .max_group = {MIN(compute->maxGroupSizeX, INT32_MAX),
                      MIN(compute->maxGroupSizeY, INT32_MAX),
                      MIN(compute->maxGroupSizeZ, INT32_MAX)},
        .max_groups = {compute->maxGroupCountX, compute->maxGroupCountY, compute->maxGroupCountZ},
        .local_bytes = compute->maxSharedLocalMemory,
        .memory_bytes = all->memory_bytes,
        .max_allocation_bytes = MAX(all->device.maxMemAllocSize, 1) - 1,
        .max_argument_bytes = module->maxArgumentsSize,
        .pointer_argument_bytes = sizeof(void *) + sizeof(int64_t),
        .has_fp64 = (module->flags & ZE_DEVICE_MODULE_FLAG_FP64) &&
                    (module->fp64flags & ZE_DEVICE_FP_FLAG_DENORM),
        .has_fp32_denormals = module->fp32flags & ZE_DEVICE_FP_FLAG_DENORM,
        .has_exact_fp32_division = module->fp32flags & ZE_DEVICE_FP_FLAG_ROUNDED_DIVIDE_SQRT,
        .has_only_32_bit_atomics = !(module->flags & ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS),
        .has_math_library = true,
        .has_nonstandard_fp32 = !(module->fp32flags & ZE_DEVICE_FP_FLAG_ROUND_TO_NEAREST) ||
                                !(module->fp32flags & ZE_DEVICE_FP_FLAG_INF_NAN),
    };
}

/* A native binary may be loaded only where this identifier is the same. */
static void describe_software(const struct properties *all, char *text, size_t size)
{
    int length = snprintf(text, size, "Level Zero driver %#x, device %04x:%04x, binaries ",
                          all->driver.driverVersion, all->device.vendorId, all->device.deviceId);
    for (unsigned i = 0; i < ZE_MAX_NATIVE_KERNEL_UUID_SIZE; i++)
        length +=
            snprintf(text + length, size - length, "%02x", all->module.nativeKernelSupported.id[i]);
}

bool zero_describe(unsigned index, struct driver_description *description)
{
    struct properties all;
    if (!get_properties(&devices[index], &all))
        return false;
    snprintf(description->hardware, sizeof description->hardware, "%.255s", all.device.name);
    describe_software(&all, description->software, sizeof description->software);
    description->limits = find_limits(&all);
    return true;
}

static bool find_queue_group(struct driver_device *device)
{
    enum {
        WANTED =
            ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE | ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY
    };
    ze_command_queue_group_properties_t groups[MAX_QUEUE_GROUPS] = {0};
    uint32_t count = MAX_QUEUE_GROUPS;
    for (unsigned i = 0; i < count; i++)
        groups[i].stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES;
    if (!ZERO(zeDeviceGetCommandQueueGroupProperties, device->handle, &count, groups))
        return false;
    for (device->queue_group = 0; device->queue_group < count; device->queue_group++)
        if ((groups[device->queue_group].flags & WANTED) == WANTED)
            return true;
    return driver_fail("the device has no queue that both runs kernels and copies");
}

/* The older structure gives whole nanoseconds for a tick, and the newer one ticks for a second. */
static struct counter find_counter(const ze_device_properties_t *properties)
{
    double resolution = (double)MAX(properties->timerResolution, 1);
    bool is_frequency = properties->stype == ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2;
    return (struct counter){.tick_ns = is_frequency ? 1e9 / resolution : resolution,
                            .valid_bits = MIN(properties->timestampValidBits, 64)};
}

struct driver_device *zero_open(unsigned index)
{
    struct driver_device *device = &devices[index];
    if (device->context)
        return device;
    struct properties all;
    if (!get_properties(device, &all) || !find_queue_group(device))
        return NULL;
    device->limits = find_limits(&all);
    device->counter = find_counter(&all.device);
    ze_context_desc_t description = {.stype = ZE_STRUCTURE_TYPE_CONTEXT_DESC};
    return ZERO(zeContextCreate, device->driver, &description, &device->context) ? device : NULL;
}
