/* Finds OpenCL devices through the ICD loader, and reads their limits. */
#include "drivers/opencl/devices.h"

#include "drivers/error.h"
#include "drivers/opencl/language.h"
#include "drivers/opencl/shield.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>

enum { MAX_PLATFORMS = 16, MAX_DEVICES = 64, MAX_DIMENSIONS = 16, MAX_EXTENSION_BYTES = 16384 };

static cl_device_id ids[MAX_DEVICES];
static struct driver_device devices[MAX_DEVICES];

static unsigned at_most(uint64_t number, unsigned limit)
{
    return number < limit ? (unsigned)number : limit;
}

/* A platform that fails must not hide the others. */
static unsigned list_devices(void)
{
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        platform_count = 0;
    unsigned count = 0;
    for (unsigned i = 0; i < at_most(platform_count, MAX_PLATFORMS) && count < MAX_DEVICES; i++) {
        cl_uint found;
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, MAX_DEVICES - count, ids + count,
                           &found) == CL_SUCCESS)
            count = at_most(count + found, MAX_DEVICES);
    }
    if (platform_count == 0)
        driver_fail("no OpenCL platform is installed (a GPU's driver or PoCL provides one)");
    else if (count == 0)
        driver_fail("no OpenCL platform offers a device");
    return count;
}

unsigned opencl_start(void)
{
    shield_raise();
    unsigned count = list_devices();
    shield_lower();
    return count;
}

static bool has_float_features(cl_device_id id, cl_device_info precision, cl_device_fp_config all)
{
    cl_device_fp_config features = 0;
    return GET_INFO(id, precision, features) && (features & all) == all;
}

static bool has_extension(cl_device_id id, const char *name)
{
    char extensions[MAX_EXTENSION_BYTES];
    return GET_INFO(id, CL_DEVICE_EXTENSIONS, extensions) && strstr(extensions, name);
}

static bool has_wide_integers(cl_device_id id)
{
    char profile[64];
    return (GET_INFO(id, CL_DEVICE_PROFILE, profile) && strcmp(profile, "FULL_PROFILE") == 0) ||
           has_extension(id, "cles_khr_int64");
}

static enum device_class classify(cl_device_type type)
{
    if (type & CL_DEVICE_TYPE_GPU)
        return DEVICE_GPU;
    return type & CL_DEVICE_TYPE_CPU ? DEVICE_CPU : DEVICE_ACCELERATOR;
}

/* OpenCL states no limit on the number of groups, but NVIDIA's has those of CUDA. The threads
   along an axis must be countable in the device's size_t. */
static bool get_group_limits(cl_device_id id, struct device_limits *limits)
{
    size_t total, sizes[MAX_DIMENSIONS] = {1, 1, 1};
    cl_uint address_bits;
    if (!GET_INFO(id, CL_DEVICE_MAX_WORK_GROUP_SIZE, total) ||
        !GET_INFO(id, CL_DEVICE_ADDRESS_BITS, address_bits) ||
        !GET_INFO(id, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizes))
        return false;
    limits->max_group_size = at_most(total, INT32_MAX);
    for (unsigned axis = 0; axis < 3; axis++) {
        limits->max_group[axis] = at_most(sizes[axis], INT32_MAX);
        uint64_t countable = address_bits < 64 ? UINT32_MAX / MAX(sizes[axis], 1) : UINT64_MAX;
        limits->max_groups[axis] = at_most(countable, axis == 0 ? INT32_MAX : UINT16_MAX);
    }
    return true;
}

static bool get_limits(cl_device_id id, struct device_limits *limits)
{
    cl_device_type type;
    size_t argument_bytes;
    cl_bool is_little_endian;
    if (!GET_INFO(id, CL_DEVICE_TYPE, type) ||
        !GET_INFO(id, CL_DEVICE_ENDIAN_LITTLE, is_little_endian) ||
        !GET_INFO(id, CL_DEVICE_MAX_PARAMETER_SIZE, argument_bytes))
        return false;
    *limits = (struct device_limits){
        .device_class = classify(type),
        .max_argument_bytes = at_most(argument_bytes, INT32_MAX),
        .pointer_argument_bytes = sizeof(cl_mem) + sizeof(cl_long),
        .has_fp64 = has_float_features(id, CL_DEVICE_DOUBLE_FP_CONFIG, CL_FP_DENORM),
        .has_fp32_denormals = has_float_features(id, CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_DENORM),
        .has_only_32_bit_atomics = !has_extension(id, "cl_khr_int64_base_atomics") ||
                                   !has_extension(id, "cl_khr_int64_extended_atomics"),
        .has_math_library = true,
        .has_exact_fp32_division =
            has_float_features(id, CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT),
        .has_only_32_bit_integers = !has_wide_integers(id),
        .has_other_byte_order = is_little_endian != (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__),
        .has_nonstandard_fp32 = !has_float_features(id, CL_DEVICE_SINGLE_FP_CONFIG,
                                                    CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN),
    };
    return get_group_limits(id, limits) &&
           GET_INFO(id, CL_DEVICE_MAX_COMPUTE_UNITS, limits->compute_units) &&
           GET_INFO(id, CL_DEVICE_LOCAL_MEM_SIZE, limits->local_bytes) &&
           GET_INFO(id, CL_DEVICE_GLOBAL_MEM_SIZE, limits->memory_bytes) &&
           GET_INFO(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, limits->max_allocation_bytes);
}

bool opencl_describe(unsigned index, struct driver_description *description)
{
    cl_device_id id = ids[index];
    char version[240], driver[240];
    if (!language_is_known(id) || !GET_INFO(id, CL_DEVICE_NAME, description->hardware) ||
        !GET_INFO(id, CL_DEVICE_VERSION, version) || !GET_INFO(id, CL_DRIVER_VERSION, driver))
        return false;
    snprintf(description->software, sizeof description->software, "%s, driver %s", version, driver);
    return get_limits(id, &description->limits);
}

/* Some compilers print their warnings on the program's standard error, hence -w. The vectoriser of
   Intel's FPGA emulator runs the loads of loops that a thread never enters, and crashes. */
static const char *choose_build_options(cl_device_id id)
{
    char name[256];
    if (has_float_features(id, CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT))
        return "-w -cl-fp32-correctly-rounded-divide-sqrt";
    if (GET_INFO(id, CL_DEVICE_NAME, name) && strstr(name, "FPGA Emulation"))
        return "-w -cl-opt-disable";
    return "-w";
}

struct driver_device *opencl_open(unsigned index)
{
    struct driver_device *device = &devices[index];
    device->id = ids[index];
    device->build_options = choose_build_options(device->id);
    shield_raise();
    bool created =
        OPENCL_CREATE(device->context, clCreateContext, NULL, 1, &device->id, NULL, NULL);
    shield_lower();
    return created ? device : NULL;
}
