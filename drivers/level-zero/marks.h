/* A mark is an event that one command signals. Level Zero's events must not be reset or destroyed
   while a command refers to them, so a mark counts its holders and is reused after the last. */
#ifndef ACCEL_LEVEL_ZERO_MARKS_H
#define ACCEL_LEVEL_ZERO_MARKS_H

#include "drivers/level-zero/devices.h"

struct mark {
    ze_event_handle_t event;
    struct driver_device *device;
    _Atomic unsigned holders;
    struct mark *next_spare;
};

/* One that is not signalled, held by the caller. */
struct mark *mark_take(struct driver_device *device);

/* These take null too, which stands for no work. */
struct mark *mark_keep(struct mark *mark);
void mark_let_go(struct mark **mark);
bool mark_wait(const struct mark *mark);

#endif
