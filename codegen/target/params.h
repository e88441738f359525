/* What every target needs to know of a kernel's params and accesses. */
#ifndef ACCEL_TARGET_PARAMS_H
#define ACCEL_TARGET_PARAMS_H

#include "codegen/air/air.h"

/* In order, and then null. */
const struct air_value **list_params(const struct air_function *kernel, struct air_function *arena);

/* From the strongest promise that can be made about a region to the weakest. */
enum region_use { REGION_UNCHANGING, REGION_READ, REGION_WRITTEN };

/* By value id. */
enum region_use *find_region_uses(const struct air_function *kernel, struct air_function *arena);

/* The type that a load or store moves. */
enum air_type accessed_type(const struct air_value *access);

#endif
