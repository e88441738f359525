/* AIR's text form, which object files and dumps hold. */
#ifndef ACCEL_AIR_TEXT_H
#define ACCEL_AIR_TEXT_H

#include "codegen/air/air.h"

/* Objects keep their AIR for good: raise this when a reader would misread the new text. */
#define AIR_VERSION 1

/* The text of a function, for the caller to free. Positions are left out, and values and blocks
   are numbered afresh, so equal functions print alike. */
char *air_print(const struct air_function *function);

/* Returns null for malformed text, and sets *error to "LINE: message", for the caller to free. */
struct air_function *air_parse(const char *text, char **error);

#endif
