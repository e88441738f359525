/* Runs AIR on the host: an analysed loop in order, or its kernel thread by thread. */
#ifndef ACCEL_TESTSUITE_SIMULATE_H
#define ACCEL_TESTSUITE_SIMULATE_H

#include "codegen/schedule/schedule.h"

/* The evaluated plan of the function in `text`. Fails the test if there is none. */
struct plan *simulate_plan(const char *text, const uint64_t *slots);
void simulate_free(struct plan *plan);
/* The kernel for a variant, which must pass the verifier. */
struct kernel *simulate_kernel(const struct plan *plan, const struct kernel_variant *variant,
                               const struct device_limits *limits);

/* Runs the function itself, and stores the results of its reductions in `slots`. */
void simulate_in_order(const struct plan *plan, uint64_t *slots);
/* Runs one group of a launch. `partials` is the whole launch's. */
void simulate_group(const struct plan *plan, const struct kernel *kernel, const uint64_t groups[3],
                    uint64_t number, struct partial *partials);
/* Does what a launch on such a device does. Returns whether every reduction could be finished. */
bool simulate_launch(const struct plan *plan, const struct launch_facts *facts,
                     const struct device_limits *limits, uint64_t *slots);

#endif
