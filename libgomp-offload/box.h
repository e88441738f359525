/* Boxes: sets of host bytes with a regular shape, which are what gets copied. */
#ifndef ACCEL_BOX_H
#define ACCEL_BOX_H

#include "codegen/plan/plan.h"

enum { BOX_MAX_AXES = 8 };

struct box_axis {
    uint64_t count, pitch;
};

/* Runs of `width` bytes, at `start` plus any multiple below `count` of each pitch. Counts are
   above 1, and pitches ascend from above the width. A box with no axes is a range. */
struct box {
    const char *name; /* of an array that it belongs to */
    uint64_t start, width;
    unsigned axis_count;
    struct box_axis axes[BOX_MAX_AXES];
};

struct box_list {
    struct box *items;
    unsigned count;
};

struct box box_of_range(const char *name, uint64_t begin, uint64_t end);
/* Sets *box to exactly the bytes that `touch` reaches. Returns false if those are not known. */
bool box_of_touch(const char *name, const struct plan_touch *touch, struct box *box);

uint64_t box_end(const struct box *box);
/* Runs are numbered from 0, and may overlap. */
uint64_t box_count_runs(const struct box *box);
uint64_t box_run_start(const struct box *box, uint64_t run);

/* Whether moving the gap after each run costs less than stepping over it. */
bool box_gap_is_cheap(uint64_t width, uint64_t pitch);
/* Grows the box over each cheap gap of fewer than `limit` bytes. */
void box_close_gaps(struct box *box, uint64_t limit);

/* For a list that was zeroed, and has grown in no other way. */
void box_list_append(struct box_list *list, struct box box);
/* By start. */
void box_list_sort(struct box_list *list);

/* Joins the boxes whose union is a box, and sorts them by start. The bytes stay the same. */
void box_list_merge(struct box_list *list);
/* The same for ranges, but those that only touch stay apart, under their own names. */
void box_list_merge_overlaps(struct box_list *ranges);

#endif
