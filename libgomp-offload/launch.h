/* One execution of a marked loop, as the parts of the runtime pass it around. */
#ifndef ACCEL_LAUNCH_H
#define ACCEL_LAUNCH_H

#include "codegen/schedule/schedule.h"
#include "libgomp-offload/loop.h"
#include "libgomp-offload/message.h"
#include "libgomp-offload/profile.h"

struct launch {
    struct accel_loop *descriptor;
    struct loop *loop;
    uint64_t *slots;
    struct choice choice;
    bool keeps;            /* the caller's hold goes on afterwards */
    bool is_in_hold;       /* data may have been on a device when it began */
    bool is_ordinary;      /* no graph, clause or accel_set_device bears on it */
    bool is_surveyed;      /* the plan has its rows */
    bool is_recalled;      /* the plan belongs to recall.h */
    bool has_tried_device; /* and failed */
    bool continues;        /* it is a batch, and not the first */
    uint64_t done_count;   /* of the outer loop's iterations, by batches */
    uint64_t epoch;        /* of sight.h, when the plan was evaluated */
    const struct plan_memory *memory;
    struct plan *plan; /* evaluated for these slots */
    struct launch_facts facts;
    const struct brief *brief; /* null unless host threads ran all of it by one */
    struct setback setback;
    struct costs costs;
    struct effort effort;              /* under `auto`, and on host threads */
    struct race_entry race_entry;      /* likewise */
    struct prospect prospect;          /* under `auto`; zeroed if no GPU was considered */
    bool may_move_later;               /* likewise: more launches like it may be worth moving */
    bool is_on_trial;                  /* likewise: its time on the GPU is being taken */
    uint64_t trial_deadline;           /* when it should end */
    struct verification *verification; /* null unless it is being verified */
};

/* For one that has its loop, its slots and its choice. `enabled` is the `if` clause. */
enum accel_outcome launch_run(struct launch *launch, bool enabled);

#endif
