/* The calling thread's floating-point modes, which devices do not follow. */
#ifndef ACCEL_ROUNDING_H
#define ACCEL_ROUNDING_H

#include <stdbool.h>

/* The name of a mode that differs from the default, or null. Linking with -ffast-math turns
   flushing on, so a loop compiled that way `may_flush`. */
const char *rounding_find_change(bool may_flush);

#endif
