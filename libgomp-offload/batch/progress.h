/* A launch that runs in batches. They take effect in order, so that the host can always go on from
   where they have stopped. */
#ifndef ACCEL_PROGRESS_H
#define ACCEL_PROGRESS_H

#include "libgomp-offload/batch/cut.h"
#include "libgomp-offload/offload.h"

struct progress {
    struct launch *launch; /* its slots and `done_count` move on by whole outer iterations */
    struct device *device;
    uint64_t *slots; /* with the reductions of all batches so far */
    bool is_within_iteration;
};

/* The launch of one batch, which has no hold unless the caller says so. End it with
   progress_close_batch or progress_drop_batch. */
struct launch progress_open_batch(const struct progress *progress, const struct tile *tile);
/* `turn` may be null. */
enum offload_outcome progress_offload(const struct progress *progress, struct launch *batch,
                                      const struct turn *turn);
/* Call for each batch in order, up to the first that is not done, which passes on its setback. */
void progress_close_batch(struct progress *progress, struct launch *batch, bool is_done);
void progress_drop_batch(struct launch *batch);

/* Counts a tile as done, whose reductions are in the slots. */
void progress_note_done(struct progress *progress, const struct tile *tile);

#endif
