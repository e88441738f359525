/* The graphs and tasks that the calling thread is in, and what they mean for its loops. */
#ifndef ACCEL_SCOPE_H
#define ACCEL_SCOPE_H

#include "libgomp-offload/launch.h"

/* Tells, in an entry point, how deep the caller's stack is. */
#define SCOPE_CALLER ((uintptr_t)__builtin_dwarf_cfa())

/* The loop under the name that it has here. */
struct loop *scope_find_loop(struct accel_loop *descriptor, uintptr_t caller);

/* The innermost `device` clause that speaks of the loop, beginning with its own; or null. */
const char *scope_find_clause(const struct loop *loop, const char *own);

#endif
