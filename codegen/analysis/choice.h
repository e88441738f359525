/* A choice is a group of carried values that an iteration replaces together or not at all, by how
   a candidate compares with their leader: a maximum and its position, or a first match. */
#ifndef ACCEL_ANALYSIS_CHOICE_H
#define ACCEL_ANALYSIS_CHOICE_H

#include "codegen/analysis/web.h"

struct choice {
    enum reduction_kind kind; /* the leader's; REDUCE_KIND_COUNT if there is no choice */
    struct web web;           /* the leader's sway */
    air_values members;       /* carried values of the outer loop, with the leader first */
    bool *only_ones;          /* for each member: all that it is ever given is 1 */
    bool only_truths;         /* the leader is only ever given 0 or 1 */
    bool needs_truths;        /* the kind holds only if it is never anything else */
};

struct choice choice_find(struct analysis *analysis, unsigned leader_index);
/* For a kind that restarts at a NaN: makes one last until the end of its iteration, so that a
   device does not overlook it. This adds values, so every web is out of date afterwards. */
void choice_keep_nans(const struct choice *choice);

#endif
