/* A range of a directive as one execution has evaluated it, and the bytes that it covers. */
#ifndef ACCEL_SECTION_H
#define ACCEL_SECTION_H

#include "libgomp-offload/abi-data.h"
#include "libgomp-offload/residence/byte-set.h"

#include <stdarg.h>

struct dimension {
    int64_t start, length, element_size;
};

struct section {
    struct accel_range *range;
    uint64_t base;
    struct dimension *dimensions;
    struct byte_set elements;
    struct byte_set tables; /* the pointers that lead to rows */
};

/* Takes the range's arguments. Returns whether they are sure to cover the same bytes as before. */
bool section_read(struct section *section, va_list *arguments);
/* Finds its bytes, for which it fetches any tables from devices. Returns null, or what is wrong
   with the range, which then covers nothing. */
const char *section_evaluate(struct section *section, const char *place);
void section_free(struct section *section);

void section_add_to(const struct section *section, struct byte_set *set);
/* One range around all of its bytes. */
struct box section_hull(const struct section *section);

/* Spells the element or row pointer at this address, for the caller to free; null if it has none.
 */
char *section_spell(const struct section *section, uint64_t address);

#endif
