/* A Level Zero driver for tests, which the real loader takes through ZE_ENABLE_ALT_DRIVERS. It has
   a device for each OpenCL device that takes SPIR-V, and runs work there through the table of
   accel's own `spirv` back end. It has only the calls that accel makes.

   It grants nothing that the specification does not promise. A call that breaks a rule fails, with
   a line on standard error, since the caller may not look at the result. */
#ifndef ACCEL_TEST_DRIVER_H
#define ACCEL_TEST_DRIVER_H

#include "drivers/driver.h"

#include <level_zero/ze_ddi.h>
#include <pthread.h>

extern const struct driver *backing;

/* Holds the one lock of the driver until the block ends. */
#define LOCK_DRIVER()                                                                              \
    __attribute__((cleanup(unlock_driver), unused)) pthread_mutex_t *held_lock = lock_driver()
pthread_mutex_t *lock_driver(void);
void unlock_driver(pthread_mutex_t **held);

/* Prints the rule that the caller broke, and returns the error. */
#define REFUSE(error, ...) (complain(__VA_ARGS__), ZE_RESULT_ERROR_##error)
__attribute__((format(printf, 1, 2))) void complain(const char *format, ...);

/* Zeroed memory. Lack of it ends the program. */
void *new_object(size_t bytes);

/* Where the loader finds each file's calls. */
#define TABLE(name, type)                                                                          \
    static void fill_##name(type *table);                                                          \
    ze_result_t zeGet##name##ProcAddrTable(ze_api_version_t version, type *table)                  \
    {                                                                                              \
        if (ZE_MAJOR_VERSION(version) != 1)                                                        \
            return ZE_RESULT_ERROR_UNSUPPORTED_VERSION;                                            \
        fill_##name(table);                                                                        \
        return ZE_RESULT_SUCCESS;                                                                  \
    }                                                                                              \
    static void fill_##name(type *table)

#endif
