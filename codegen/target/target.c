#include "codegen/target/target.h"

#include <string.h>

static struct spelling from_text(char *text)
{
    return (struct spelling){text, strlen(text)};
}

static struct spelling spell_opencl(const struct air_function *kernel)
{
    return from_text(target_opencl(kernel));
}

static struct spelling spell_ptx(const struct air_function *kernel)
{
    return from_text(target_ptx(kernel));
}

static struct spelling spell_spirv(const struct air_function *kernel)
{
    size_t count;
    uint32_t *words = target_spirv(kernel, &count);
    return (struct spelling){(char *)words, count * sizeof *words};
}

const struct target targets[TARGET_COUNT] = {
    [TARGET_OPENCL] = {"opencl", "cl", .is_text = true, .has_math_library = true, spell_opencl},
    [TARGET_PTX] = {"ptx", "ptx", .is_text = true, .spell = spell_ptx},
    [TARGET_SPIRV] = {"spirv", "spv", .has_math_library = true, spell_spirv},
};
