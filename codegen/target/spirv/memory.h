/* Regions in SPIR-V. Each is a pointer to bytes, which an access moves along and then casts. */
#ifndef ACCEL_SPIRV_MEMORY_H
#define ACCEL_SPIRV_MEMORY_H

#include "codegen/target/spirv/module.h"

SpvId region_type(struct module *module, const struct air_value *region);

/* Declares the kernel's private and local regions. Call it first in the first block. */
void write_regions(struct module *module);

/* For a load, a store or a barrier. Returns its result, if any. */
SpvId write_memory_operation(struct module *module, const struct air_value *value);
/* Whether that can write this load or store. */
bool has_memory_operation(const struct air_value *access);

#endif
