/* What sets apart the two modules that drive OpenCL. One has source.c, and the other spirv.c. */
#ifndef ACCEL_OPENCL_LANGUAGE_H
#define ACCEL_OPENCL_LANGUAGE_H

#include "drivers/opencl/devices.h"

/* Whether the device can build its kernels. If not, the driver's error says what it lacks. */
bool language_is_known(cl_device_id id);

/* For code that is not a binary. */
bool language_create_program(cl_context context, const struct driver_code *code,
                             cl_program *program);

/* `disassemble` of the driver's table. */
char *language_disassemble(const struct driver_code *code);

#endif
