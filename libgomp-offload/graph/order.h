/* A few queues of one device, and the events that keep conflicting work on them in order. For one
   thread at a time. Those that return a queue or a truth note the setback if they fail. */
#ifndef ACCEL_ORDER_H
#define ACCEL_ORDER_H

#include "libgomp-offload/device.h"
#include "libgomp-offload/graph/use.h"

enum { ORDER_MAIN, ORDER_TRACKS = 5, TRACK_NOTES = 64, TRACK_EVENTS = 16 };

/* A queue. Its pieces of work are numbered by their turn, from 1. */
struct track {
    struct queue *queue; /* taken on demand */
    uint64_t turn;       /* the last given */
    uint64_t finished;   /* the last that the host has waited for */
    uint64_t recorded;   /* the last that has an event */
    uint64_t horizon;    /* the last whose uses have been forgotten */
    uint64_t last_used;
    uint64_t awaited[ORDER_TRACKS];            /* the last turn of each other that it follows */
    struct driver_event *events[TRACK_EVENTS]; /* a ring, by turn; made on demand */
    uint64_t note_count;
    struct note {
        struct use use;
        uint64_t turn;
    } notes[TRACK_NOTES]; /* a ring */
};

/* Zero all but the device. */
struct order {
    struct device *device;
    uint64_t clock;
    struct track tracks[ORDER_TRACKS];
};

/* The track, other than the main one, on which work with these uses would start soonest. */
unsigned order_choose_side(const struct order *order, struct uses uses);

/* The track's queue, ready for one piece of work with these uses. */
struct driver_queue *order_begin(struct order *order, unsigned track, struct uses uses,
                                 struct setback *setback);
/* Call once that work is queued, or has failed to be. The main track can do without. After a
   failure here, nothing is in order until all is finished. */
bool order_end(struct order *order, unsigned track, struct setback *setback);

/* The host has waited for every track. */
void order_note_finished(struct order *order);

#endif
