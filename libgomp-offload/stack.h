/* Whether a chunk's local arrays fit on a thread's stack. */
#ifndef ACCEL_STACK_H
#define ACCEL_STACK_H

#include "codegen/plan/plan.h"
#include "libgomp-offload/abi.h"

/* Any function may take this much without asking. */
enum { STACK_ORDINARY_BYTES = 8 << 10 };

/* A bound on the locals of a chunk in this launch, variable-length arrays included. */
uint64_t stack_needed(const struct accel_loop *descriptor, const struct plan *plan);

/* Whether the calling thread can call a function with `bytes` bytes of locals. Beyond an ordinary
   size it cannot on a stack that the program made itself, whose end is unknown. */
bool stack_has_room(uint64_t bytes);

#endif
