/* Drawings as files for Graphviz. Thread-safe. */
#ifndef ACCEL_DOT_H
#define ACCEL_DOT_H

#include "libgomp-offload/graph/drawing.h"

/* Writes NAME.dot in the folder. If a graph of that name has been written, it writes NAME-2.dot and
   so on, but only for a new shape, and only the first few. */
void dot_write(const struct drawing *drawing, const char *folder);

#endif
