/* Pinned memory for copies to pass through. Pinning is slow, so it is kept. Thread-safe. */
#ifndef ACCEL_SLOTS_H
#define ACCEL_SLOTS_H

#include "libgomp-offload/device.h"

/* With less, NVIDIA's OpenCL takes longer over each command than the link does over its bytes. */
enum { SLOT_BYTES = 2 << 20 };

struct slot {
    char *memory;
    struct driver_event *copied; /* recorded after each copy that uses the memory */
};

/* For one thread, which fills or empties one slot while the device has the other. */
struct slot_pair {
    struct slot slots[2];
    struct driver_buffer *view; /* of the first slot, for kernels; may be null */
    const struct device *device;
    struct slot_pair *next;
};

/* Returns null after a failure of the driver. */
struct slot_pair *slots_take(const struct device *device);
/* Takes a list of pairs, which the device must have finished with. */
void slots_give_back(struct slot_pair *pairs);

#endif
