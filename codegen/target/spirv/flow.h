/* A kernel's control flow as SPIR-V's blocks and phis. */
#ifndef ACCEL_SPIRV_FLOW_H
#define ACCEL_SPIRV_FLOW_H

#include "codegen/target/spirv/module.h"

/* Writes every block of the module's kernel, whose params have their ids. */
void write_blocks(struct module *module);

#endif
