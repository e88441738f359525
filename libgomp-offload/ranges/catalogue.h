/* The ranges that directives have kept, as the program wrote them. Sets of bytes do not show where
   one array ends and the next begins. Ranges may linger here after their exit. Thread-safe. */
#ifndef ACCEL_CATALOGUE_H
#define ACCEL_CATALOGUE_H

#include "libgomp-offload/ranges/section.h"

/* Call when it has a lifetime. */
void catalogue_add(const struct section *section);

struct catalogue_span {
    struct box hull; /* its name lasts */
    bool has_rows;   /* it may span other arrays */
};

/* Finds the span of the ranges that have this byte. Returns false if there are none. */
bool catalogue_find(uint64_t address, struct catalogue_span *span);

/* Spells the element at this address, as in "m[2][7]", for the caller to free. */
char *catalogue_spell(uint64_t address);

#endif
