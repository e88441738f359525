/* A launch's arrays on a device: where they lie, what it needs of them, and what it writes. One
   mapping can serve many launches of the thread, within one hold. */
#ifndef ACCEL_MAPPING_H
#define ACCEL_MAPPING_H

#include "codegen/schedule/schedule.h"
#include "libgomp-offload/footprint.h"
#include "libgomp-offload/residence/residence.h"

/* As in struct footprint, for one region. */
struct region_bytes {
    struct byte_set reads, unsure_reads, writes, unsure_writes;
};

struct mapping {
    struct device *device;
    bool shares_buffer; /* all regions lie in one store */
    struct box_list regions;
    /* One of each for each region. */
    struct region_bytes *bytes;
    struct uses uses;
    struct mirror **mirrors; /* valid from mapping_supply until the holdings next change */
    /* While the residence has this generation, the launch can be repeated with no bookkeeping. */
    uint64_t settled;
};

/* Takes the footprint. */
struct mapping mapping_open(struct device *device, struct footprint footprint, bool shares_buffer);
void mapping_close(struct mapping *mapping);

/* Gives the open device what the launch needs. Failures note the channel's setback. */
bool mapping_supply(struct mapping *mapping, struct channel *channel);
/* Records the writes of a kernel that has been started. */
void mapping_commit(struct mapping *mapping);

/* For a box that lies in one of the regions. */
struct window mapping_window(const struct mapping *mapping, const struct box *box);
/* Where the array's pointer would lie on the device. */
struct driver_argument mapping_argument(const struct mapping *mapping,
                                        const struct plan_array *array);
struct driver_argument mapping_shared_buffer(const struct mapping *mapping);

/* The table of rows for a shared buffer, padded to `count` entries, for the caller to free. */
struct row_entry *mapping_list_rows(const struct mapping *mapping, const struct plan *plan,
                                    size_t count);

#endif
