/* How much of a device's memory a launch, or a part of one, asks for. */
#ifndef ACCEL_DEMAND_H
#define ACCEL_DEMAND_H

#include "codegen/schedule/schedule.h"

struct demand {
    uint64_t array_bytes;               /* around all that it reaches */
    uint64_t read_bytes, written_bytes; /* around what it reads, or writes, of each array */
    uint64_t bytes;                     /* the first, with the runtime's own memory */
    uint64_t spare_bytes; /* of those, what it could do without by starting fewer threads */
    uint64_t largest_block;
    const char *largest_name;
};

/* For a plan with iterations. The first is quick, and leaves out the runtime's own memory. */
struct demand demand_of_arrays(const struct plan *plan);
struct demand demand_find(const struct plan *plan, const struct launch_facts *facts,
                          const struct device_limits *limits);

#endif
