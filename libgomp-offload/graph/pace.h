/* Whether the launches of a graph should be put off, to be replayed as one. That saves the host a
   few microseconds on each, but leaves the device idle if the host takes long between them. */
#ifndef ACCEL_PACE_H
#define ACCEL_PACE_H

#include <stdbool.h>
#include <stdint.h>

/* What a graph's executions, on any thread, have shown. Zero at first. */
struct pace {
    _Atomic bool has_run;
    _Atomic unsigned prompt_launches;
};

/* One execution. */
struct pacing {
    struct pace *pace;
    unsigned prompt_launches; /* so many more are to start at once */
    bool was_slow;
};

struct pacing pace_begin(struct pace *pace);
/* Counts a launch, and says whether to put it off. */
bool pace_defers(struct pacing *pacing);
/* The first of so many launches was put off for so long. */
void pace_note_delay(struct pacing *pacing, unsigned launches, uint64_t ns);
void pace_end(const struct pacing *pacing);

#endif
