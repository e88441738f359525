/* Whether `auto` gives a launch to host threads or leaves it inline. Estimates settle the very
   short and the long. In between, a loop that keeps coming is timed both ways. Thread-safe. */
#ifndef ACCEL_RACE_H
#define ACCEL_RACE_H

#include <stdbool.h>
#include <stdint.h>

enum { RACE_CLASSES = 10 };

/* For the launches of one loop whose estimates are within a factor of two. */
struct race {
    _Atomic uint64_t launches;
    _Atomic float totals[2]; /* of the latest laps inline and on threads: times over estimates */
    _Atomic int lead;        /* above 0 if threads won, below 0 if they lost */
};

struct race_entry {
    bool uses_threads;
    bool is_in_heat;   /* so threads may be cold */
    struct race *race; /* null unless it is to be timed */
    double estimated_ns;
    uint64_t began;
};

/* Counts a launch in, and says how to run it. `races` are the loop's, zeroed at first. */
struct race_entry race_enter(struct race races[RACE_CLASSES], double estimated_ns);

/* The same for a launch that would run inline and untimed. Returns false for any other. */
bool race_skip(struct race races[RACE_CLASSES], double estimated_ns);

/* For an entry with a race, that ran as it said. */
void race_finish(const struct race_entry *entry, uint64_t elapsed_ns);

#endif
