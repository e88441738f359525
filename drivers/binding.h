/* Finds a vendor's library at run time, so that programs start on machines that lack it. */
#ifndef ACCEL_DRIVER_BINDING_H
#define ACCEL_DRIVER_BINDING_H

#include <stdbool.h>
#include <stddef.h>

struct binding {
    const char *name;
    void **address;
};

/* Sets each address to the function of that name in `file`, which an error calls `title`. */
bool driver_bind(const char *file, const char *title, const struct binding *bindings, size_t count);

#endif
