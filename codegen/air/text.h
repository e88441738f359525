/* AIR's text form, which object files and dumps hold. doc/air.md gives the syntax. */
#ifndef ACCEL_AIR_TEXT_H
#define ACCEL_AIR_TEXT_H

#include "codegen/air/air.h"

#include <stdio.h>

/* Objects keep their AIR for good: raise this when a reader would misread the new text. */
#define AIR_VERSION 1

/* How deep loops may nest, and how long a text may be. */
#define AIR_MAX_DEPTH 200
#define AIR_MAX_BYTES (256 << 20)

/* The text of a function, for the caller to free. Positions are left out, and values and blocks
   are numbered afresh, so equal functions print alike. */
char *air_print(const struct air_function *function);

/* Writes one instruction as air_print would, with no indent or newline. */
void air_print_value(FILE *out, const struct air_function *function, const struct air_value *value);

/* Writes any bytes as printable ASCII between double quotes. */
void air_print_string(FILE *out, const char *text);

/* Returns null for malformed text, and sets *error to "LINE: message", for the caller to free.
   Each value's position is its line. Only the syntax is checked: see verify.h. */
struct air_function *air_parse(const char *text, char **error);

#endif
