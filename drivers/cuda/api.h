/* Bindings to libcuda, generated from api.def. */
#ifndef ACCEL_CUDA_API_H
#define ACCEL_CUDA_API_H

#include <stdbool.h>
#include <stddef.h>

#define CUDA_TYPE(name, definition) typedef definition name;
#include "drivers/cuda/api.def"

enum {
#define CUDA_CONSTANT(name, value) name = (value),
#include "drivers/cuda/api.def"
};

struct CUDA_MEMCPY3D_st {
#define CUDA_COPY_FIELD(type, name) type name;
#include "drivers/cuda/api.def"
};

/* The first version, which the calls without a suffix take in libcuda, and every driver has. */
typedef struct CUDA_KERNEL_NODE_PARAMS_st {
#define CUDA_NODE_FIELD(type, name) type name;
#include "drivers/cuda/api.def"
} CUDA_KERNEL_NODE_PARAMS;

struct cuda_api {
#define CUDA_CALL(name, ...) CUresult (*(name))(__VA_ARGS__);
#include "drivers/cuda/api.def"
};

extern struct cuda_api cuda;

/* Opens libcuda and fills in `cuda`. */
bool cuda_bind(void);

/* Whether `result` is a success. If not, it becomes the driver's error. */
bool cuda_check(const char *call, CUresult result);
#define CUDA(name, ...) cuda_check(#name, cuda.name(__VA_ARGS__))

#endif
