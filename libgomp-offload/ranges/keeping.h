/* What it does to the thread's holdings when bytes start and stop being kept. The thread must have
   claimed them. Nothing here counts as a change unless a mirror changes. */
#ifndef ACCEL_KEEPING_H
#define ACCEL_KEEPING_H

#include "libgomp-offload/residence/byte-set.h"

/* Those of `scratch` that were not kept and are on no device need never be uploaded. */
void keeping_start(const char *place, const struct byte_set *bytes, const struct byte_set *scratch);

/* What devices have written of these bytes must reach the host by the end of the hold. */
void keeping_owe_host(const struct byte_set *bytes);

void keeping_update_host(const char *place, const struct byte_set *bytes);
/* The host has changed these bytes. */
void keeping_update_device(const char *place, const struct byte_set *bytes);

/* What devices wrote while they were kept is discarded, unless it is among `results`. */
void keeping_stop(const char *place, const struct byte_set *bytes, const struct byte_set *results);

#endif
