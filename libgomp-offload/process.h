/* Living in someone else's process, which may fork or be on its way out. */
#ifndef ACCEL_PROCESS_H
#define ACCEL_PROCESS_H

#include <stdbool.h>

/* Guards the records that a forked child still uses: loops, messages and the profile. Hold it
   briefly, and take no other lock of the runtime's meanwhile. */
void process_lock(void);
void process_unlock(void);

/* Call when a driver has been loaded. */
void process_note_driver(void);

/* Bracket work in which none of the program's code can fork, but a driver may, to run its tools. */
void process_enter_runtime(void);
void process_leave_runtime(void);
bool process_is_in_runtime(void);

/* Call before ending the program for a lost device. */
void process_give_up_devices(void);

/* Whether it has done that, or was forked from one that had threads or drivers. Those are dead
   here, and every lock but the one above may be held for good. */
bool process_lost_threads(void);
unsigned process_count_forks(void);
/* Whether `exit` has got so far that drivers may have shut down. */
bool process_is_ending(void);

#endif
