/* Each thread's last failure, behind the `error` of a driver's table. */
#ifndef ACCEL_DRIVER_ERROR_H
#define ACCEL_DRIVER_ERROR_H

#include <stdbool.h>
#include <stddef.h>

enum { DRIVER_ERROR_BYTES = 4096 };

const char *driver_error(void);
/* Sets the text, or adds to it. Both return false. */
__attribute__((format(printf, 1, 2))) bool driver_fail(const char *format, ...);
bool driver_add_log(const char *log);

/* Zeroed memory, or null after a failure. */
void *driver_new(size_t bytes);

#endif
