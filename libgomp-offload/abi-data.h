/* What `data`, `enter`, `exit`, `update` and the data clauses of `graph` compile to. Part of the
   ABI, like abi.h. These calls leave a hold active if it was, begin none, and leave errno alone. */
#ifndef ACCEL_ABI_DATA_H
#define ACCEL_ABI_DATA_H

#include "libgomp-offload/abi.h"

enum accel_clause {
    ACCEL_IN,
    ACCEL_OUT,
    ACCEL_INOUT,
    ACCEL_SCRATCH,
    ACCEL_ONCE,
    ACCEL_UPDATE_HOST,
    ACCEL_UPDATE_DEVICE,
};

enum { ACCEL_MAX_DIMENSIONS = 32 };

struct accel_range {
    const char *name;
    uint32_t clause;          /* an enum accel_clause */
    uint32_t dimension_count; /* at least 1 */
    /* Bit d is set if the elements of dimension d are pointers, which the next one follows. */
    uint64_t pointer_dimensions;
    void *state; /* null at first; the runtime's own */
};

/* One directive. The plugin emits these, and their ranges, as writable static data. */
struct accel_data {
    uint32_t version; /* first in every version */
    uint32_t range_count;
    const char *place; /* "file:line" */
    struct accel_range *ranges;
    void *state; /* null at first; the runtime's own */
};

/* For each range there follows its base as a pointer, and then for each dimension, outermost first,
   three of `long long`: the start, the length, and the size of an element in bytes. */
void accel_data_enter(struct accel_data *directive, ...);
void accel_data_exit(struct accel_data *directive, ...);
void accel_data_update(struct accel_data *directive, ...);
void accel_data_begin(struct accel_data *directive, ...);
/* Called by the same thread on every way out but longjmp. */
void accel_data_end(struct accel_data *directive);

#endif
