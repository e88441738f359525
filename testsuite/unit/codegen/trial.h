/* Runs a kernel on every device of every driver in stage/, from the top of a build tree. */
#ifndef ACCEL_TESTSUITE_TRIAL_H
#define ACCEL_TESTSUITE_TRIAL_H

#include "codegen/air/air.h"
#include "drivers/driver.h"

struct trial {
    const struct air_function *kernel;
    uint64_t groups[3];
    /* Each pointer is an offset into one buffer, which starts as a copy of `memory`. */
    unsigned argument_count;
    const struct driver_argument *arguments;
    const void *memory;
    size_t bytes;
    /* Whether the buffer's final contents are right. */
    bool (*is_right)(const struct trial *trial, const void *outcome);
    const void *expected; /* for is_right; without one, what the buffer must hold */
};

/* Fails the test unless the kernel verifies, some device runs it, and every device is right.
   Where ptxas is installed, it must also accept the PTX. */
void trial_run(const struct trial *trial);

#endif
