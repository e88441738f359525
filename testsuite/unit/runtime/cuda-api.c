/* Holds the CUDA driver's own declarations against the toolkit's header, where there is one. */
#if __has_include(<cuda.h>)
#include "testsuite/unit/unit.h"

#include <cuda.h>
#include <stddef.h>

#define SAME_TYPE(one, other) __builtin_types_compatible_p(one, other)

UNIT_TEST(types_and_constants_match)
{
#define CUDA_TYPE(name, definition) CU_ASSERT(SAME_TYPE(name, definition));
#define CUDA_CONSTANT(name, value) CU_ASSERT_EQUAL(name, value);
#include "drivers/cuda/api.def"
}

UNIT_TEST(calls_match)
{
#define CUDA_CALL(name, ...) CU_ASSERT(SAME_TYPE(__typeof__(name), CUresult(__VA_ARGS__)));
#include "drivers/cuda/api.def"
}

UNIT_TEST(rectangle_has_the_same_layout)
{
    struct rectangle {
#define CUDA_COPY_FIELD(type, name) type name;
#include "drivers/cuda/api.def"
    };
    CU_ASSERT_EQUAL(sizeof(struct rectangle), sizeof(CUDA_MEMCPY3D));
#define CUDA_COPY_FIELD(type, name)                                                                \
    CU_ASSERT_EQUAL(offsetof(struct rectangle, name), offsetof(CUDA_MEMCPY3D, name));
#include "drivers/cuda/api.def"
}

UNIT_TEST(node_has_the_same_layout)
{
    struct node {
#define CUDA_NODE_FIELD(type, name) type name;
#include "drivers/cuda/api.def"
    };
    CU_ASSERT_EQUAL(sizeof(struct node), sizeof(CUDA_KERNEL_NODE_PARAMS_v1));
#define CUDA_NODE_FIELD(type, name)                                                                \
    CU_ASSERT_EQUAL(offsetof(struct node, name), offsetof(CUDA_KERNEL_NODE_PARAMS_v1, name));
#include "drivers/cuda/api.def"
}
#endif
