/* Bindings to the Level Zero loader, with calls whose failures become the driver's error. */
#ifndef ACCEL_LEVEL_ZERO_API_H
#define ACCEL_LEVEL_ZERO_API_H

#include <level_zero/ze_api.h>
#include <stdbool.h>

/* All are in version 1.0 of the API. */
#define ZERO_CALLS(CALL)                                                                           \
    CALL(zeCommandListAppendBarrier)                                                               \
    CALL(zeCommandListAppendLaunchKernel)                                                          \
    CALL(zeCommandListAppendMemoryCopy)                                                            \
    CALL(zeCommandListAppendMemoryCopyRegion)                                                      \
    CALL(zeCommandListAppendMemoryFill)                                                            \
    CALL(zeCommandListAppendWriteGlobalTimestamp)                                                  \
    CALL(zeCommandListCreateImmediate)                                                             \
    CALL(zeContextCreate)                                                                          \
    CALL(zeDeviceGet)                                                                              \
    CALL(zeDeviceGetCommandQueueGroupProperties)                                                   \
    CALL(zeDeviceGetComputeProperties)                                                             \
    CALL(zeDeviceGetMemoryProperties)                                                              \
    CALL(zeDeviceGetModuleProperties)                                                              \
    CALL(zeDeviceGetProperties)                                                                    \
    CALL(zeDriverGet)                                                                              \
    CALL(zeDriverGetApiVersion)                                                                    \
    CALL(zeDriverGetProperties)                                                                    \
    CALL(zeEventCreate)                                                                            \
    CALL(zeEventHostReset)                                                                         \
    CALL(zeEventHostSynchronize)                                                                   \
    CALL(zeEventPoolCreate)                                                                        \
    CALL(zeEventQueryStatus)                                                                       \
    CALL(zeInit)                                                                                   \
    CALL(zeKernelCreate)                                                                           \
    CALL(zeKernelDestroy)                                                                          \
    CALL(zeKernelGetProperties)                                                                    \
    CALL(zeKernelSetArgumentValue)                                                                 \
    CALL(zeKernelSetGroupSize)                                                                     \
    CALL(zeMemAllocDevice)                                                                         \
    CALL(zeMemAllocHost)                                                                           \
    CALL(zeMemFree)                                                                                \
    CALL(zeMemGetAllocProperties)                                                                  \
    CALL(zeModuleBuildLogDestroy)                                                                  \
    CALL(zeModuleBuildLogGetString)                                                                \
    CALL(zeModuleCreate)                                                                           \
    CALL(zeModuleDestroy)                                                                          \
    CALL(zeModuleGetNativeBinary)

struct zero_api {
#define ZERO_POINTER(name) __typeof__(name) *name;
    ZERO_CALLS(ZERO_POINTER)
};

extern struct zero_api zero;

/* Opens the loader and fills in `zero`. */
bool zero_bind(void);

/* Whether `result` is a success. */
bool zero_check(const char *call, ze_result_t result);
#define ZERO(name, ...) zero_check(#name, zero.name(__VA_ARGS__))

#endif
