/* The graphs and tasks that the calling thread is in, and what they mean for its loops. */
#ifndef ACCEL_SCOPE_H
#define ACCEL_SCOPE_H

#include "libgomp-offload/loop.h"

/* Tells, in an entry point, how deep the caller's stack is. */
#define SCOPE_CALLER ((uintptr_t)__builtin_dwarf_cfa())

/* Whether what began at the first such depth must have been left, as by longjmp. */
bool scope_is_abandoned(uintptr_t began, uintptr_t caller);

/* The loop under the name that it has here. */
struct loop *scope_find_loop(struct accel_loop *descriptor, uintptr_t caller);

/* The innermost `device` clause that speaks of the loop, beginning with its own; or null. */
const char *scope_find_clause(const struct loop *loop, const char *own);

/* Whether ACCEL_DUMP wants to know of the thread's launches. */
bool scope_is_drawn(void);
/* `device` must last. `plan` is evaluated and has its rows, or is null. */
void scope_draw(const struct loop *loop, const char *device, const struct plan *plan);

#endif
