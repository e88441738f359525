#ifndef ACCEL_ROUTINES_H
#define ACCEL_ROUTINES_H

#include "codegen/air/air.h"
#include "libgomp-offload/abi.h"
#include "libgomp-offload/message.h"

/* Parses and verifies AIR from an object. Returns null after noting a setback, in which `owner`
   is whose AIR it is, such as "its". */
struct air_function *routines_read_air(const char *text, const char *owner,
                                       struct setback *setback);

/* Links the routines that a loop imports into its function, and adds their variables to the
   descriptor's `local_bytes`. `slots` are those of any launch. Returns false after noting a
   setback: the effects of some call are then unknown, so the loop must not run on host threads
   either. */
bool routines_link(struct air_function *function, struct accel_loop *descriptor,
                   const uint64_t *slots, struct setback *setback);

#endif
