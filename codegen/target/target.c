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
    [TARGET_OPENCL] = {"opencl", "cl", .is_text = true, .has_math_library = true, spell_opencl,
                       target_opencl_has},
    [TARGET_PTX] = {"ptx", "ptx", .is_text = true, .spell = spell_ptx, target_ptx_has},
    [TARGET_SPIRV] = {"spirv", "spv", .has_math_library = true, spell_spirv, target_spirv_has},
};

static bool is_in_all_targets(const struct air_value *value)
{
    // clang-format off
    switch (value->op) {
    case AIR_PARAM: case AIR_PRIVATE: case AIR_LOCAL: case AIR_ARG: case AIR_LOOP: case AIR_RESULT:
    case AIR_NEXT: case AIR_BREAK: case AIR_JUMP: case AIR_BRANCH: case AIR_RETURN: return true;
    default: return false;
    }
    // clang-format on
}

const struct air_value *target_find_stranger(const struct target *target,
                                             const struct air_function *kernel)
{
    AIR_EACH_NESTED(value, &kernel->body)
        if (!is_in_all_targets(value) && !target->has(value))
            return value;
    return NULL;
}
