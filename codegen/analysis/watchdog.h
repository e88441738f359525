/* A last resort against isl running for minutes. Its own limit counts operations, but one operation
   costs ever more as coefficients grow. */
#ifndef ACCEL_ANALYSIS_WATCHDOG_H
#define ACCEL_ANALYSIS_WATCHDOG_H

#include <isl/ctx.h>

/* Makes every operation of `isl` fail once the process has used this much more processor time.
   Only one context can be watched at a time. Stop before freeing it. */
void watchdog_start(isl_ctx *isl, unsigned milliseconds);
void watchdog_stop(void);

#endif
