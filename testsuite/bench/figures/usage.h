/* Watches the memory in use from a thread of its own, since a call from the loops under test would
   end their hold and free what it has gathered. */
#ifndef ACCEL_BENCH_USAGE_H
#define ACCEL_BENCH_USAGE_H

/* In bytes. `device` is all that is in use on the first NVIDIA GPU, or 0 if there is none. */
struct usage {
    long host, device;
};

void start_watching(void);
/* Returns the most that was seen since the start. */
struct usage stop_watching(void);

#endif
