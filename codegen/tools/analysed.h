/* Scheduling trusts analysis, but the input of accel-opt may have been edited by hand. */
#ifndef ACCEL_TOOLS_ANALYSED_H
#define ACCEL_TOOLS_ANALYSED_H

#include "codegen/air/air.h"

/* Why a verified function cannot be scheduled as it stands, or null. */
const char *analysed_form_fault(const struct air_function *function);

#endif
