/* Launches that the thread has made on devices in its present hold. One that comes again, with the
   same shaping slots and memory, skips all that led up to its kernel. */
#ifndef ACCEL_RECALL_H
#define ACCEL_RECALL_H

#include "libgomp-offload/offload.h"

/* Gives the launch the plan and the facts of an earlier one, and returns its preparation; or
   returns null. All stay the table's, and last until recall_return. */
struct preparation *recall_find(struct launch *launch);

/* Takes the preparation and the plan of a launch whose reads have been recorded; see sight.h. */
void recall_keep(struct launch *launch, struct preparation *preparation);

/* The launch no longer uses what recall_find gave it. Until then nothing frees that. */
void recall_return(void);
void recall_clear(void);

#endif
