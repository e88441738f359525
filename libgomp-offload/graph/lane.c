/* One queue for each device, which keeps all work in order. */
#include "libgomp-offload/graph/lane.h"

#include "libgomp-offload/support.h"

#include <stdlib.h>

/* A driver may keep a record of each launch until it is waited for. */
enum { MOST_UNCONFIRMED = 4096 };

struct lane {
    struct device *device;
    struct queue *queue;
    unsigned unconfirmed;
    struct lane *next;
};

static _Thread_local struct lane *lanes;

static struct lane *find_lane(const struct device *device)
{
    struct lane *lane = lanes;
    while (lane && lane->device != device)
        lane = lane->next;
    return lane;
}

static struct lane *attach(struct channel *channel, struct device *device)
{
    struct lane *lane = find_lane(device);
    if (!lane) {
        struct queue *queue = device_take_queue(device, channel->setback);
        if (!queue)
            return NULL;
        lane = new_zeroed(1, sizeof *lane);
        *lane = (struct lane){device, queue, .next = lanes};
        lanes = lane;
    }
    channel->device = device;
    channel->driver = device->back_end->driver;
    channel->queue = lane->queue->handle;
    return lane;
}

bool lane_attach(struct channel *channel, struct device *device, struct uses uses)
{
    (void)uses;
    return attach(channel, device);
}

bool lane_launch(struct channel *channel, struct device *device, struct uses uses,
                 const struct driver_launch *launch)
{
    (void)uses;
    struct lane *lane = attach(channel, device);
    if (!lane || (lane->unconfirmed == MOST_UNCONFIRMED && !lane_wait(channel)))
        return false;
    attach(channel, device);
    lane->unconfirmed++;
    return transfer_launch(channel, launch);
}

bool lane_has_unconfirmed(const struct device *device)
{
    const struct lane *lane = find_lane(device);
    return lane && lane->unconfirmed > 0;
}

bool lane_wait(struct channel *channel)
{
    for (struct lane *lane = lanes; lane; lane = lane->next) {
        attach(channel, lane->device);
        if (!transfer_wait(channel))
            return false;
        lane->unconfirmed = 0;
    }
    return true;
}

void lane_close(void)
{
    for (struct lane *lane; (lane = lanes); free(lane)) {
        lanes = lane->next;
        device_give_back_queue(lane->device, lane->queue);
    }
}
