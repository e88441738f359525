/* Modules, each of one kernel. A native binary is a tag and the module's SPIR-V. */
#ifndef ACCEL_TEST_DRIVER_MODULES_H
#define ACCEL_TEST_DRIVER_MODULES_H

#include "testsuite/level-zero/devices.h"
#include "testsuite/level-zero/needs.h"

struct module {
    ze_context_handle_t context;
    struct device *device;
    uint32_t *binary;
    size_t binary_bytes;
    struct needs needs;
    struct driver_kernel *built;
    unsigned max_group_size;
    unsigned kernel_count;
};

#endif
