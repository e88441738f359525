/* Targets spell a kernel, and decide nothing. Each returns text for the caller to free. */
#ifndef ACCEL_TARGET_H
#define ACCEL_TARGET_H

#include "codegen/air/air.h"

/* A ptr param is one 64-bit device address. */
char *target_ptx(const struct air_function *kernel);

/* A ptr param is two arguments: a buffer, and a signed 64-bit offset from its start. */
char *target_opencl(const struct air_function *kernel);

#endif
