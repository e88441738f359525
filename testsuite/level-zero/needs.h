/* What a SPIR-V module of one kernel asks of a device and of its launches. */
#ifndef ACCEL_TEST_DRIVER_NEEDS_H
#define ACCEL_TEST_DRIVER_NEEDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct param {
    unsigned bytes;
    bool is_pointer;
};

struct needs {
    const char *name; /* within the module */
    bool fp64, wide_atomics;
    uint64_t local_bytes, argument_bytes;
    uint32_t group[3]; /* zeros if any will do */
    unsigned param_count;
    struct param *params; /* for the caller to free */
};

/* The module must be valid. */
struct needs needs_read(const uint32_t *words, size_t count);

#endif
