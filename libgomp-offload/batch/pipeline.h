/* Batches that overlap: while one's kernel runs, the next is uploaded and the last goes home. */
#ifndef ACCEL_PIPELINE_H
#define ACCEL_PIPELINE_H

#include "libgomp-offload/batch/progress.h"

/* How many batches are on the device at once. */
enum { PIPELINE_DEPTH = 3 };

/* Whether no batch would need what another writes. */
bool pipeline_is_possible(const struct plan *plan);

/* The batches are plain, and the thread has no hold. Stops at the first that is not done. */
enum offload_outcome pipeline_run(struct progress *progress, const struct batches *batches);

#endif
