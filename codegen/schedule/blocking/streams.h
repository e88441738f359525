/* A light loop over narrow elements has too few bytes in flight to keep memory busy. So a thread
   takes several iterations, and where they are aligned it moves their elements as one. */
#ifndef ACCEL_SCHEDULE_STREAMS_H
#define ACCEL_SCHEDULE_STREAMS_H

#include "codegen/schedule/study.h"

/* For a nest with no inner loop. Its kind is BLOCK_NOTHING if it would not gain. */
struct blocking streams_choose(const struct study *study);

/* How many iterations before the first the nest's stores would start on a 16-byte boundary. */
uint8_t streams_find_skew(const struct study *study);

#endif
