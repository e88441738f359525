/* What analysis, plans and schedules take for granted in a verified function, for text that comes
   from outside. Each check returns what is wrong, or null. None can tell whether a plan is true to
   its nest: an object's AIR is trusted as its machine code is. */
#ifndef ACCEL_AIR_FORM_H
#define ACCEL_AIR_FORM_H

#include "codegen/air/air.h"

/* For analyse_loop, after air_verify_raw. */
const char *form_fault_of_source(const struct air_function *function);
/* For plan_new and plan_evaluate, of a marked loop or a host loop. */
const char *form_fault_of_plan(const struct air_function *function);
/* For scheduling a marked loop that has passed the check above. */
const char *form_fault_of_nest(const struct air_function *function);

/* How many slots a function reads or writes, of a loop's. */
uint64_t form_count_slots(const struct air_function *function);

#endif
