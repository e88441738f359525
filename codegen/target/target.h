/* Targets spell a kernel, and decide nothing. What they return is for the caller to free. */
#ifndef ACCEL_TARGET_H
#define ACCEL_TARGET_H

#include "codegen/air/air.h"

/* A ptr param is one 64-bit device address. */
char *target_ptx(const struct air_function *kernel);

/* In these two it is two arguments: a buffer, and a signed 64-bit offset from its start. */
char *target_opencl(const struct air_function *kernel);
uint32_t *target_spirv(const struct air_function *kernel, size_t *word_count);

/* Of an instruction other than control flow, a param or a region. */
bool target_ptx_has(const struct air_value *value);
bool target_opencl_has(const struct air_value *value);
bool target_spirv_has(const struct air_value *value);

/* Text is followed by a zero byte, which `size` leaves out. */
struct spelling {
    char *bytes;
    size_t size;
};

struct target {
    const char *name, *extension;
    bool is_text;
    bool has_math_library; /* the functions of <math.h> */
    struct spelling (*spell)(const struct air_function *kernel);
    bool (*has)(const struct air_value *value);
};

/* The first instruction that it cannot spell, or null. Scheduling for a target leaves none. */
const struct air_value *target_find_stranger(const struct target *target,
                                             const struct air_function *kernel);

enum { TARGET_OPENCL, TARGET_PTX, TARGET_SPIRV, TARGET_COUNT };
extern const struct target targets[TARGET_COUNT];

#endif
