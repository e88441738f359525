/* The copies of a launch's work arrays on host threads. The last chunk works on an array itself if
   that must keep its last contents. */
#ifndef ACCEL_WORK_H
#define ACCEL_WORK_H

#include "libgomp-offload/displacements.h"
#include "libgomp-offload/message.h"

/* Whether `chunks` chunks can each have their copies. If not, notes why. */
bool work_check(const struct plan *plan, unsigned chunks, struct setback *setback);

/* Makes the copies of one chunk, and sets the displacements that lead there. Call it before any
   chunk runs, and free the result after all have. */
void *work_start_chunk(const struct plan *plan, bool is_last, struct displacement *displacements);

#endif
