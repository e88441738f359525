/* A launch's arrays on a device: where they lie, and getting them there and back. */
#ifndef ACCEL_MAPPING_H
#define ACCEL_MAPPING_H

#include "codegen/schedule/schedule.h"
#include "libgomp-offload/footprint.h"
#include "libgomp-offload/pool.h"
#include "libgomp-offload/transfer.h"

struct mapping {
    struct channel *channel;
    struct pool *pool;
    const char *place;  /* what forced the copies, for ACCEL_DEBUG */
    bool shares_buffer; /* all regions lie in the first block */
    struct footprint footprint;
    struct pool_block *blocks; /* one for each region */
    struct mirror *mirrors;    /* likewise */
    char **snapshots;          /* one for each range of unsure writes */
};

/* Takes device memory for an evaluated plan, given the first four members of *mapping. Whatever
   the outcome, call mapping_close once the queue is idle. Failures note the channel's setback. */
bool mapping_open(struct mapping *mapping, const struct plan *plan);
void mapping_close(struct mapping *mapping);

/* More memory from the pool, for the caller to give back. `name` says what it is for. */
struct pool_block mapping_take_block(struct mapping *mapping, const char *name, uint64_t bytes);

/* Where the array's pointer would lie on the device. */
struct driver_argument mapping_argument(const struct mapping *mapping,
                                        const struct plan_array *array);
struct driver_argument mapping_shared_buffer(const struct mapping *mapping);

/* The table of rows for a shared buffer, padded to `count` entries, for the caller to free. */
struct row_entry *mapping_list_rows(const struct mapping *mapping, const struct plan *plan,
                                    size_t count);

/* Both wait for their copies. Downloading writes no byte that the loop did not write. */
bool mapping_upload(struct mapping *mapping);
bool mapping_download(struct mapping *mapping);

#endif
