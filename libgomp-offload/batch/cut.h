/* Cutting a launch into batches that each fit some amount of a device's memory. The cuts depend on
   nothing but the plan, the data that it reads and that amount, so equal runs give equal bits. */
#ifndef ACCEL_CUT_H
#define ACCEL_CUT_H

#include "codegen/plan/part.h"
#include "libgomp-offload/device.h"
#include "libgomp-offload/launch.h"

struct batch {
    struct tile tile;
    /* It is one of a few iterations that reach too far, as the ends of a periodic stencil do. */
    bool is_for_host;
};

struct batches {
    struct batch *items; /* in the order of the outer loop */
    size_t count;
    uint64_t room;                       /* that each fits in */
    uint64_t array_bytes, written_bytes; /* the sums of their demands */
    bool are_plain;                      /* all are for the device, with whole inner levels */
    const char *obstacle;                /* an array that does not fit, if there are none */
};

/* Covers a tile of the launch, or else gives no batches. The caller frees the items. */
struct batches cut_batches(const struct launch *launch, const struct device *device,
                           const struct tile *tile, uint64_t room);

/* The plan that a kernel needs for a tile, for the caller to give to part_free. */
struct plan *cut_part(const struct launch *launch, const struct tile *tile);

#endif
