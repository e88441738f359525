/* Writes the bytes that a kernel has changed, and no others, which may be in use or read-only. */
#ifndef ACCEL_CHANGES_H
#define ACCEL_CHANGES_H

#include <stddef.h>

/* Wherever `now` differs from `before`, writes it to both `host` and `before`. */
void changes_write(char *host, char *before, const char *now, size_t bytes);

/* The same without vector instructions, which the other prefers where there are any. */
void changes_write_portably(char *host, char *before, const char *now, size_t bytes);

#endif
