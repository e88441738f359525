/* The calling thread's floating-point modes, which neither devices nor other threads follow. */
#ifndef ACCEL_ROUNDING_H
#define ACCEL_ROUNDING_H

/* The name of a mode that differs from the default, or null. */
const char *rounding_find_change(void);

#endif
