/* Finds OpenCL devices through the ICD loader, and reads their limits. */
#include "drivers/opencl/devices.h"

#include "drivers/error.h"
#include "drivers/opencl/language.h"
#include "drivers/opencl/shield.h"

#include <CL/cl_ext.h>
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
static unsigned add_devices(cl_platform_id platform, unsigned count)
{
    cl_uint found;
    cl_int status =
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MAX_DEVICES - count, ids + count, &found);
    if (status == CL_DEVICE_NOT_FOUND || !opencl_check("clGetDeviceIDs", status))
        return count;
    return at_most(count + found, MAX_DEVICES);
}

static unsigned list_devices(void)
{
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    cl_int status = clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count);
    if (status != CL_PLATFORM_NOT_FOUND_KHR && !opencl_check("clGetPlatformIDs", status))
        return 0;
    driver_fail(platform_count == 0
                    ? "no OpenCL platform is installed (a GPU's driver or PoCL provides one)"
                    : "no OpenCL platform offers a device");
    unsigned count = 0;
    for (unsigned i = 0; i < at_most(platform_count, MAX_PLATFORMS) && count < MAX_DEVICES; i++)
        count = add_devices(platforms[i], count);
    return count;
}

unsigned opencl_start(void)
{
    shield_raise();
    unsigned count = list_devices();
    shield_lower();
    return count;
}

struct features {
    cl_device_fp_config floats, doubles;
    char profile[64], extensions[MAX_EXTENSION_BYTES];
};

/* An old device without doubles does not know the question. */
static bool get_features(cl_device_id id, struct features *features)
{
    cl_int status = clGetDeviceInfo(id, CL_DEVICE_DOUBLE_FP_CONFIG, sizeof features->doubles,
                                    &features->doubles, NULL);
    return (status == CL_INVALID_VALUE || opencl_check("clGetDeviceInfo", status)) &&
           GET_INFO(id, CL_DEVICE_SINGLE_FP_CONFIG, features->floats) &&
           GET_INFO(id, CL_DEVICE_PROFILE, features->profile) &&
           GET_INFO(id, CL_DEVICE_EXTENSIONS, features->extensions);
}

static bool has_wide_integers(const struct features *features)
{
    return strcmp(features->profile, "FULL_PROFILE") == 0 ||
           strstr(features->extensions, "cles_khr_int64");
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
    struct features features = {0};
    if (!get_features(id, &features) || !GET_INFO(id, CL_DEVICE_TYPE, type) ||
        !GET_INFO(id, CL_DEVICE_ENDIAN_LITTLE, is_little_endian) ||
        !GET_INFO(id, CL_DEVICE_MAX_PARAMETER_SIZE, argument_bytes))
        return false;
    *limits = (struct device_limits){
        .device_class = classify(type),
        .max_argument_bytes = at_most(argument_bytes, INT32_MAX),
        .pointer_argument_bytes = sizeof(cl_mem) + sizeof(cl_long),
        .has_fp64 = features.doubles & CL_FP_DENORM,
        .has_fp32_denormals = features.floats & CL_FP_DENORM,
        .has_only_32_bit_atomics = !strstr(features.extensions, "cl_khr_int64_base_atomics") ||
                                   !strstr(features.extensions, "cl_khr_int64_extended_atomics"),
        .has_math_library = true,
        .has_exact_fp32_division = features.floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT,
        .has_only_32_bit_integers = !has_wide_integers(&features),
        .has_other_byte_order = is_little_endian != (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__),
        .has_nonstandard_fp32 = ~features.floats & (CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN),
    };
    return get_group_limits(id, limits) &&
           GET_INFO(id, CL_DEVICE_MAX_COMPUTE_UNITS, limits->compute_units) &&
           GET_INFO(id, CL_DEVICE_LOCAL_MEM_SIZE, limits->local_bytes) &&
           GET_INFO(id, CL_DEVICE_GLOBAL_MEM_SIZE, limits->memory_bytes) &&
           GET_INFO(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, limits->max_allocation_bytes);
}

/* Some compilers print their warnings on the program's standard error, hence -w. The vectoriser of
   Intel's FPGA emulator runs the loads of loops that a thread never enters, and crashes. */
static const char *choose_build_options(const struct driver_description *description)
{
    if (description->limits.has_exact_fp32_division)
        return "-w -cl-fp32-correctly-rounded-divide-sqrt";
    return strstr(description->hardware, "FPGA Emulation") ? "-w -cl-opt-disable" : "-w";
}

bool opencl_describe(unsigned index, struct driver_description *description)
{
    cl_device_id id = ids[index];
    char version[240], driver[240];
    if (!language_is_known(id) || !GET_INFO(id, CL_DEVICE_NAME, description->hardware) ||
        !GET_INFO(id, CL_DEVICE_VERSION, version) || !GET_INFO(id, CL_DRIVER_VERSION, driver) ||
        !get_limits(id, &description->limits))
        return false;
    snprintf(description->software, sizeof description->software, "%s, driver %s", version, driver);
    devices[index].build_options = choose_build_options(description);
    return true;
}

struct driver_device *opencl_open(unsigned index)
{
    struct driver_device *device = &devices[index];
    device->id = ids[index];
    shield_raise();
    bool created =
        OPENCL_CREATE(device->context, clCreateContext, NULL, 1, &device->id, NULL, NULL);
    shield_lower();
    return created ? device : NULL;
}
