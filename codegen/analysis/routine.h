#ifndef ACCEL_ANALYSIS_ROUTINE_H
#define ACCEL_ANALYSIS_ROUTINE_H

#include "codegen/analysis/analysis.h"

/* Turns a raw function into the form that plan/link.h gives for a routine. Returns why it cannot
   be one, with no text if it can. Texts live in the function's memory. */
struct remark analyse_routine(struct air_function *function);

#endif
