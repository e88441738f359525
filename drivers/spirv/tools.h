/* SPIRV-Tools, for the drivers that take SPIR-V. */
#ifndef ACCEL_SPIRV_TOOLS_H
#define ACCEL_SPIRV_TOOLS_H

#include "drivers/driver.h"

/* Call before an implementation gets a module, since they run invalid ones without a word. */
bool spirv_validate(const struct driver_code *code);

/* `disassemble` of the driver's table. */
char *spirv_disassemble(const struct driver_code *code);

#endif
