/* The SPIR-V for one instruction. */
#ifndef ACCEL_SPIRV_OPERATIONS_H
#define ACCEL_SPIRV_OPERATIONS_H

#include "codegen/target/spirv/module.h"

/* For any instruction but those of control flow, params and regions. Returns its result, if any. */
SpvId write_operation(struct module *module, const struct air_value *value);

#endif
