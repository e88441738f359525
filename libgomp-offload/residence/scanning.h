#ifndef ACCEL_SCANNING_H
#define ACCEL_SCANNING_H

#include "codegen/plan/scan.h"

/* plan_scan of the host's memory, on several threads if it is long. */
bool scanning_run(struct scan *scan);

#endif
