/* Threads that help with large copies, since one alone cannot keep up with a device's link.
   Thread-safe. */
#ifndef ACCEL_CREW_H
#define ACCEL_CREW_H

/* Calls `task` on this thread and at once on up to `threads` - 1 others, as they become free, and
   returns when all have. So the task must share its work out, and be able to do it all alone. */
void crew_run(void (*task)(void *), void *argument, unsigned threads);

/* How many threads can run at once, the caller among them. */
unsigned crew_size(void);

#endif
