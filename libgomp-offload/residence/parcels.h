/* Bytes that directives keep belong to the process, but one thread at a time works on them. Between
   holds they lie in parcels, with their mirrors. A thread claims the parcels that it needs, and
   has them until its hold ends. A hold never waits for another thread, so it does end. */
#ifndef ACCEL_PARCELS_H
#define ACCEL_PARCELS_H

#include "libgomp-offload/residence/residence.h"

/* Null if there are surely none, for those who cannot afford a call. */
extern struct parcel *_Atomic all_parcels __attribute__((visibility("hidden")));
bool parcels_exist(void);

/* Moves each parcel that the ranges overlap into the thread's holdings. If another thread has one,
   it ends the thread's own hold before it waits. */
void parcels_claim(const char *place, const struct box *ranges, unsigned count);

/* The same, and until the hold ends no other thread can claim them, so the caller may keep them. */
void parcels_reserve(const char *place, const struct box *ranges, unsigned count);

/* Gives up the thread's holdings, all of which must be kept and idle. */
void parcels_park(void);

/* Writes back and frees one mirror on the device from a parcel that no thread has. Returns false if
   there is none, or after noting a setback. */
bool parcels_evict_idle(struct channel *channel, const struct device *device);

#endif
