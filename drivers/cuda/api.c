/* Finds the CUDA Driver API at run time, so that programs start on machines that lack it. */
#include "drivers/cuda/api.h"

#include "drivers/error.h"

#include <dlfcn.h>

struct cuda_api cuda;

static const struct {
    const char *name;
    void **address;
} bindings[] = {
#define CUDA_CALL(name, ...) {#name, (void **)&cuda.name},
#include "drivers/cuda/api.def"
};

bool cuda_bind(void)
{
    void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return driver_fail("NVIDIA's driver is not installed (%s)", dlerror());
    for (size_t i = 0; i < sizeof bindings / sizeof *bindings; i++) {
        *bindings[i].address = dlsym(library, bindings[i].name);
        if (!*bindings[i].address)
            return driver_fail("NVIDIA's driver is too old to have %s", bindings[i].name);
    }
    return true;
}

bool cuda_check(const char *call, CUresult result)
{
    if (result == CUDA_SUCCESS)
        return true;
    const char *name = NULL;
    if (cuda.cuGetErrorName(result, &name) != CUDA_SUCCESS || !name)
        return driver_fail("%s failed with error %u", call, result);
    return driver_fail("%s failed with %s", call, name);
}
