#ifndef ACCEL_TEST_DRIVER_KERNELS_H
#define ACCEL_TEST_DRIVER_KERNELS_H

#include "testsuite/level-zero/order.h"

/* Takes the kernel's arguments and group size as they are now. */
ze_result_t kernel_append(struct list *list, ze_kernel_handle_t handle,
                          const ze_group_count_t *groups, struct links links);

#endif
