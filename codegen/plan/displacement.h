/* How a chunk reaches its own copy of an array or of an accumulator. These follow its slots: see
   plan_displacement_count. */
#ifndef ACCEL_DISPLACEMENT_H
#define ACCEL_DISPLACEMENT_H

#include <stdint.h>

/* All 0 for a chunk that has no copy. */
struct displacement {
    uint64_t distance;      /* to add to an address */
    uint64_t begin, length; /* of what is copied */
};

enum { DISPLACEMENT_SLOTS = sizeof(struct displacement) / sizeof(uint64_t) };

#endif
