/* Whether a launch on the host runs inline or on threads. Estimates settle the very short and the
   long. In between, a loop that keeps coming is timed each way. Thread-safe. */
#ifndef ACCEL_RACE_H
#define ACCEL_RACE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    RACE_CLASSES = 10,
    RACE_LEAST_NS = 500, /* a launch with a lower estimate is never raced or counted */
};

enum race_way {
    RACE_INLINE,
    RACE_ALONE, /* the caller runs the threads' shares, which may be better vectorised */
    RACE_THREADS,
    RACE_WAYS,
};

/* For the launches of one loop whose estimates are within a factor of two. */
struct race {
    _Atomic uint64_t launches;
    _Atomic float totals[RACE_WAYS]; /* of the latest laps: times over estimates */
    _Atomic bool has_winner;
    _Atomic enum race_way winner;
    _Atomic bool threads_go_first; /* in this heat */
    _Atomic bool is_walkover;      /* threads were so far ahead that this heat times them alone */
    _Atomic bool wants_shares;     /* until race_enter has given them, even if inline has won */
};

struct race_entry {
    enum race_way way;
    /* Null outside a heat. In one it is timed, and threads or caches may be cold. */
    struct race *race;
    int lap; /* from 1, after the warm-ups */
    double estimated_ns;
    uint64_t began;
};

/* Counts a launch in, and says how to run it: by `first` or a later way. `races` are the loop's,
   zeroed at first. */
struct race_entry race_enter(struct race races[RACE_CLASSES], double estimated_ns,
                             enum race_way first);

/* The same, if it would run untimed and this way. Otherwise it counts nothing and returns false. */
bool race_pass(struct race races[RACE_CLASSES], double estimated_ns, enum race_way first,
               enum race_way way);

/* Only launches that run in shares are considered for a GPU. So after a long lap inline, one runs
   in shares whatever has won, and by calling this each has the next do so too. */
void race_want_shares(struct race races[RACE_CLASSES], double estimated_ns);

/* For an entry with a race, that ran as it said. */
void race_finish(const struct race_entry *entry, uint64_t elapsed_ns);

#endif
