/* Binds the CUDA Driver API, and names its errors. */
#include "drivers/cuda/api.h"

#include "drivers/binding.h"
#include "drivers/error.h"

struct cuda_api cuda;

static const struct binding bindings[] = {
#define CUDA_CALL(name, ...) {#name, (void **)&cuda.name},
#include "drivers/cuda/api.def"
};

bool cuda_bind(void)
{
    return driver_bind("libcuda.so.1", "NVIDIA's driver", bindings,
                       sizeof bindings / sizeof *bindings);
}

bool cuda_check(const char *call, CUresult result)
{
    if (result == CUDA_SUCCESS)
        return true;
    const char *name = NULL;
    if (result == CUDA_ERROR_DEINITIALIZED) /* The driver then names nothing. */
        return driver_fail("%s failed with CUDA_ERROR_DEINITIALIZED", call);
    if (cuda.cuGetErrorName(result, &name) != CUDA_SUCCESS || !name)
        return driver_fail("%s failed with error %u", call, result);
    return driver_fail("%s failed with %s", call, name);
}
