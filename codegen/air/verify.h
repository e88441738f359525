/* Checks the rules that air.h and ops.def state. */
#ifndef ACCEL_AIR_VERIFY_H
#define ACCEL_AIR_VERIFY_H

#include "codegen/air/air.h"

/* Null if `function` is well formed; else the first fault, for the caller to free. */
char *air_verify(const struct air_function *function);

#endif
