/* Lanes outlast holds and threads, so that their queues, events and replays are made once. */
#ifndef ACCEL_LANE_STORE_H
#define ACCEL_LANE_STORE_H

#include "libgomp-offload/graph/order.h"
#include "libgomp-offload/graph/repertoire.h"

/* All that one thread uses to give one device work. */
struct lane {
    struct lane *next;
    bool is_pinned;       /* the program has its main queue */
    unsigned unconfirmed; /* launches */
    struct setback loss;  /* why some of those did not start */
    uint64_t deferred_at;
    struct order order;
    struct run run;
    struct repertoire repertoire;
};

/* A lane for the caller alone. */
struct lane *lane_store_take(struct device *device);
/* Gives back each lane in the list, but for those that are pinned, and forgets their work. */
void lane_store_give_back(struct lane **lanes);
/* Has even the pinned ones in the list given back when the thread ends. */
void lane_store_watch(struct lane **lanes);

#endif
