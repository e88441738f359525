/* What all of the test driver uses, and the tables that it leaves empty. */
#include "testsuite/level-zero/test-driver.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const struct driver *backing;

pthread_mutex_t *lock_driver(void)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    return &lock;
}

void unlock_driver(pthread_mutex_t **held)
{
    pthread_mutex_unlock(*held);
}

void complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("ze-test-driver: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

void *new_object(size_t bytes)
{
    void *memory = calloc(1, bytes);
    if (!memory)
        abort();
    return memory;
}

static ze_result_t leave_empty(ze_api_version_t version, void *table)
{
    (void)version, (void)table;
    return ZE_RESULT_SUCCESS;
}

/* Old loaders pass over a driver that lacks any of these. */
#define EMPTY(name)                                                                                \
    __typeof__(leave_empty) empty_##name __asm__(#name "ProcAddrTable")                            \
        __attribute__((alias("leave_empty")));
#define EMPTY_3(a, b, c) EMPTY(a) EMPTY(b) EMPTY(c)

EMPTY_3(zeGetDeviceExp, zeGetCommandQueue, zeGetImage)
EMPTY_3(zeGetImageExp, zeGetFence, zeGetEventExp)
EMPTY_3(zeGetKernelExp, zeGetSampler, zeGetPhysicalMem)
EMPTY_3(zeGetVirtualMem, zeGetFabricVertexExp, zeGetFabricEdgeExp)
EMPTY_3(zesGetDriver, zesGetDevice, zesGetScheduler)
EMPTY_3(zesGetPerformanceFactor, zesGetPower, zesGetFrequency)
EMPTY_3(zesGetEngine, zesGetStandby, zesGetFirmware)
EMPTY_3(zesGetMemory, zesGetFabricPort, zesGetTemperature)
EMPTY_3(zesGetPsu, zesGetFan, zesGetLed)
EMPTY_3(zesGetRas, zesGetDiagnostics, zetGetDevice)
EMPTY_3(zetGetContext, zetGetCommandList, zetGetModule)
EMPTY_3(zetGetKernel, zetGetMetricGroup, zetGetMetricGroupExp)
EMPTY_3(zetGetMetric, zetGetMetricStreamer, zetGetMetricQueryPool)
EMPTY_3(zetGetMetricQuery, zetGetTracerExp, zetGetDebug)
