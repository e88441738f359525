/* Checks the rules that air.h and ops.def state. */
#ifndef ACCEL_AIR_VERIFY_H
#define ACCEL_AIR_VERIFY_H

#include "codegen/air/air.h"

/* Null if `function` is well formed; else the first fault, for the caller to free. */
char *air_verify(const struct air_function *function);

/* The same for what pass_structure takes. Jumps may go back, though not to the first block. There
   are no loops or block arguments, and only params and privates are used outside their block. */
char *air_verify_raw(const struct air_function *function);

#endif
