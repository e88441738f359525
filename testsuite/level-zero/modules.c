#include "testsuite/level-zero/modules.h"

#include "drivers/error.h"
#include "drivers/spirv/tools.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static const char native_tag[] = {'t', 'e', 's', 't'};

/* These checks fail as a compiler does, with the driver's error for a log. */
static bool check_flags(const struct device_limits *limits, const char *flags)
{
    char *copy = strdup(flags ? flags : ""), *rest = copy;
    bool are_known = true;
    for (char *flag; are_known && (flag = strtok_r(rest, " ", &rest));)
        are_known = strcmp(flag, "-ze-opt-greater-than-4GB-buffer-required") == 0 ||
                    (strcmp(flag, "-ze-fp32-correctly-rounded-divide-sqrt") == 0 &&
                     limits->has_exact_fp32_division) ||
                    driver_fail("the device does not take %s", flag);
    free(copy);
    return are_known;
}

static bool check_needs(const struct device_limits *limits, const struct needs *needs)
{
    if (needs->fp64 && !limits->has_fp64)
        return driver_fail("the device has no double");
    if (needs->wide_atomics && limits->has_only_32_bit_atomics)
        return driver_fail("the device has no atomics of 64 bits");
    if (needs->local_bytes > limits->local_bytes)
        return driver_fail("the kernel needs too much local memory");
    if (needs->argument_bytes > limits->max_argument_bytes)
        return driver_fail("the kernel has too many arguments");
    return needs->name || driver_fail("the module has no kernel");
}

static bool build(struct module *module, const char *flags)
{
    const struct device *device = module->device;
    const struct device_limits *limits = &device->description.limits;
    struct driver_code code = {module->binary + 1,
                               .size = module->binary_bytes - sizeof native_tag};
    if (!check_flags(limits, flags) || !spirv_validate(&code))
        return false;
    module->needs = needs_read(code.bytes, code.size / sizeof(uint32_t));
    code.entry = module->needs.name;
    if (check_needs(limits, &module->needs))
        module->built = backing->build(device->handle, &code, &module->max_group_size);
    module->max_group_size = MIN(module->max_group_size, device->max_kernel_group_size);
    return module->built;
}

static void keep_binary(struct module *module, const uint8_t *spirv, size_t bytes)
{
    module->binary_bytes = sizeof native_tag + bytes;
    module->binary = new_object(module->binary_bytes);
    memcpy(module->binary, native_tag, sizeof native_tag);
    memcpy(module->binary + 1, spirv, bytes);
}

static void discard(struct module *module)
{
    if (module->built)
        backing->unload(module->built);
    free(module->needs.params);
    free(module->binary);
    free(module);
}

static ze_result_t create(ze_context_handle_t context, ze_device_handle_t device_handle,
                          const ze_module_desc_t *description, ze_module_handle_t *handle,
                          ze_module_build_log_handle_t *log)
{
    LOCK_DRIVER();
    size_t skipped = description->format == ZE_MODULE_FORMAT_NATIVE ? sizeof native_tag : 0;
    if (description->inputSize < skipped ||
        memcmp(description->pInputModule, native_tag, skipped) != 0)
        return ZE_RESULT_ERROR_INVALID_NATIVE_BINARY;
    struct module *module = new_object(sizeof *module);
    *module = (struct module){context, .device = device_open(device_handle)};
    keep_binary(module, description->pInputModule + skipped, description->inputSize - skipped);
    bool is_built = module->device && build(module, description->pBuildFlags);
    if (log)
        *log = (ze_module_build_log_handle_t)strdup(is_built ? "" : backing->error());
    if (!is_built) {
        discard(module);
        return ZE_RESULT_ERROR_MODULE_BUILD_FAILURE;
    }
    *handle = (ze_module_handle_t)module;
    return ZE_RESULT_SUCCESS;
}

static ze_result_t destroy(ze_module_handle_t handle)
{
    LOCK_DRIVER();
    struct module *module = (struct module *)handle;
    if (module->kernel_count > 0)
        return REFUSE(HANDLE_OBJECT_IN_USE, "a module is destroyed before its kernels");
    discard(module);
    return ZE_RESULT_SUCCESS;
}

static ze_result_t copy_out(const void *bytes, size_t size, size_t *room, void *out)
{
    if (out && *room < size)
        return REFUSE(INVALID_SIZE, "%zu bytes do not fit in %zu", size, *room);
    if (out)
        memcpy(out, bytes, size);
    *room = size;
    return ZE_RESULT_SUCCESS;
}

static ze_result_t get_binary(ze_module_handle_t handle, size_t *size, uint8_t *binary)
{
    const struct module *module = (struct module *)handle;
    return copy_out(module->binary, module->binary_bytes, size, binary);
}

TABLE(Module, ze_module_dditable_t)
{
    table->pfnCreate = create;
    table->pfnDestroy = destroy;
    table->pfnGetNativeBinary = get_binary;
}

static ze_result_t get_log(ze_module_build_log_handle_t log, size_t *size, char *text)
{
    return copy_out(log, strlen((char *)log) + 1, size, text);
}

static ze_result_t destroy_log(ze_module_build_log_handle_t log)
{
    free(log);
    return ZE_RESULT_SUCCESS;
}

TABLE(ModuleBuildLog, ze_module_build_log_dditable_t)
{
    table->pfnGetString = get_log;
    table->pfnDestroy = destroy_log;
}
