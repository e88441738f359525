/* Plans read the program's memory through here. They see its latest contents, and what they have
   concluded from it can be used again for as long as the hold lasts and nothing writes there. */
#ifndef ACCEL_SIGHT_H
#define ACCEL_SIGHT_H

#include "libgomp-offload/residence/byte-set.h"

/* Starts the evaluation of a plan at `place`. `lasts` is whether a hold may follow. */
const struct plan_memory *sight_begin(const char *place, bool lasts);

/* In place of that memory's scan, for a host loop. It may scan a local array whose writes go
   unannounced, so the result is not remembered. */
bool sight_scan_afresh(struct scan *scan);

/* Covers what has been read since, if the hold mattered then. */
const struct byte_set *sight_consulted(void);

/* A number that stays the same until something writes the bytes consulted, or the hold ends. */
uint64_t sight_watch(void);
uint64_t sight_epoch(void);

bool sight_remembers(void);
void sight_forget(const struct byte_set *written);
void sight_clear(void);

/* The results of scans within `bytes` leave the thread, until it or another adopts them. */
struct known_scan *sight_take_scans(const struct byte_set *bytes);
void sight_adopt_scans(struct known_scan *scans);

#endif
