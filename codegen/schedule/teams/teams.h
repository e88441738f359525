/* Kernels in which a whole group, the team, runs each iteration of the levels. Its threads share
   out the inner loops, and all compute what lies between those; the first alone does whatever there
   has an effect. Private regions that are declared there lie in local memory.

   Where that leaves the device idle, several groups run an iteration: its slices, which lie along
   axis 1. They can wait for each other only at the end of a kernel, so that is launched once for
   each phase. As with blocking, the choice never changes the answer. */
#ifndef ACCEL_SCHEDULE_TEAMS_H
#define ACCEL_SCHEDULE_TEAMS_H

#include "codegen/schedule/steps.h"
#include "codegen/schedule/study.h"

struct team_size {
    unsigned threads; /* 0 for no teams */
    unsigned slices;
};

/* Needs only what plan_new fills in. */
bool teams_are_possible(const struct plan *plan, const struct kernel_variant *variant,
                        const struct device_limits *limits);

/* The teams that a nest would gain from, or that `groups` asks for. With a `threads` clause, that
   gives their shape. */
struct team_size teams_choose(const struct study *study);

/* Follows step_extract. */
void step_share_privates(struct draft *draft);
/* Follows step_map, which has given each group its iterations. */
void step_form_teams(struct draft *draft);

#endif
