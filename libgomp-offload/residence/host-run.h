/* Making memory ready for a loop that the host is about to run. */
#ifndef ACCEL_HOST_RUN_H
#define ACCEL_HOST_RUN_H

#include "libgomp-offload/residence/byte-set.h"

/* What an evaluated plan, with its rows, reaches on the host. */
struct reach {
    struct byte_set reads; /* with what is not surely written */
    struct byte_set writes;
};

struct reach reach_find(const struct plan *plan);
void reach_free(struct reach *reach);

/* Whether the loop may write what its plan has just read, in which case the plan may not hold. */
bool reach_undermines_plan(const struct reach *reach);

void host_run_prepare(const char *place, const struct reach *reach);

/* For a loop that may read and write anything: all that directives keep, and unless the compiler
   `accounts` for its accesses, all else too. */
void host_run_prepare_for_anything(const char *place, bool accounts);

#endif
