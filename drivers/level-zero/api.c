/* Binds the loader's calls, and names its errors, which the API has no call for. */
#include "drivers/level-zero/api.h"

#include "drivers/binding.h"
#include "drivers/error.h"

struct zero_api zero;

#define BINDING(name) {#name, (void **)&zero.name},

static const struct binding bindings[] = {ZERO_CALLS(BINDING)};

bool zero_bind(void)
{
    return driver_bind("libze_loader.so.1", "the Level Zero loader", bindings,
                       sizeof bindings / sizeof *bindings);
}

#define NAMED(error)                                                                               \
    case ZE_RESULT_ERROR_##error:                                                                  \
        return "ZE_RESULT_ERROR_" #error

static const char *name_error(ze_result_t result)
{
    switch (result) {
        NAMED(DEVICE_LOST);
        NAMED(OUT_OF_HOST_MEMORY);
        NAMED(OUT_OF_DEVICE_MEMORY);
        NAMED(MODULE_BUILD_FAILURE);
        NAMED(MODULE_LINK_FAILURE);
        NAMED(DEVICE_REQUIRES_RESET);
        NAMED(DEVICE_IN_LOW_POWER_STATE);
        NAMED(INSUFFICIENT_PERMISSIONS);
        NAMED(NOT_AVAILABLE);
        NAMED(DEPENDENCY_UNAVAILABLE);
        NAMED(UNINITIALIZED);
        NAMED(UNSUPPORTED_VERSION);
        NAMED(UNSUPPORTED_FEATURE);
        NAMED(INVALID_ARGUMENT);
        NAMED(INVALID_NULL_HANDLE);
        NAMED(HANDLE_OBJECT_IN_USE);
        NAMED(INVALID_NULL_POINTER);
        NAMED(INVALID_SIZE);
        NAMED(UNSUPPORTED_SIZE);
        NAMED(UNSUPPORTED_ALIGNMENT);
        NAMED(INVALID_SYNCHRONIZATION_OBJECT);
        NAMED(INVALID_ENUMERATION);
        NAMED(INVALID_NATIVE_BINARY);
        NAMED(INVALID_KERNEL_NAME);
        NAMED(INVALID_GROUP_SIZE_DIMENSION);
        NAMED(INVALID_GLOBAL_WIDTH_DIMENSION);
        NAMED(INVALID_KERNEL_ARGUMENT_INDEX);
        NAMED(INVALID_KERNEL_ARGUMENT_SIZE);
        NAMED(INVALID_MODULE_UNLINKED);
        NAMED(OVERLAPPING_REGIONS);
        NAMED(UNKNOWN);
    default:
        return NULL;
    }
}

bool zero_check(const char *call, ze_result_t result)
{
    if (result == ZE_RESULT_SUCCESS)
        return true;
    const char *name = name_error(result);
    return name ? driver_fail("%s failed with %s", call, name)
                : driver_fail("%s failed with error %#x", call, result);
}
