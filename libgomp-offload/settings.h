/* The ACCEL_* environment variables. */
#ifndef ACCEL_SETTINGS_H
#define ACCEL_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

/* A text is null if its feature is off. Paths are absolute, so the program may change folder. */
struct settings {
    const char *device_rules;
    const char *profile; /* or "-" */
    const char *trace;
    const char *dump_folder;
    const char *cache_folder;
    uint64_t cache_limit;  /* in bytes */
    uint64_t memory_limit; /* in bytes, on each device; UINT64_MAX if there is none */
    bool fallback;
    bool debug;
    bool verify;
    bool portable_math, gpu_schedule;
    bool has_bad_value;
};

/* The first call reads the environment, and reports each value that it cannot understand. */
const struct settings *settings_get(void);

#endif
