/* The lane that was given back last is taken first, so a lone thread always has the same. */
#include "libgomp-offload/graph/lane-store.h"

#include "libgomp-offload/process.h"
#include "libgomp-offload/support.h"

static struct lane *idle_lanes;
static pthread_key_t ending;

struct lane *lane_store_take(struct device *device)
{
    process_lock();
    struct lane **link = &idle_lanes;
    while (*link && (*link)->order.device != device)
        link = &(*link)->next;
    struct lane *lane = *link;
    if (lane)
        *link = lane->next;
    process_unlock();
    if (!lane) {
        lane = new_zeroed(1, sizeof *lane);
        lane->order.device = device;
    }
    return lane;
}

static void forget_work(struct lane *lane)
{
    lane->unconfirmed = 0;
    setback_clear(&lane->loss);
    run_clear(&lane->run);
    order_note_finished(&lane->order);
}

void lane_store_give_back(struct lane **lanes)
{
    for (struct lane *lane; (lane = *lanes);) {
        forget_work(lane);
        if (lane->is_pinned) {
            lanes = &lane->next;
            continue;
        }
        *lanes = lane->next;
        process_lock();
        lane->next = idle_lanes;
        idle_lanes = lane;
        process_unlock();
    }
}

static void end_thread(void *list)
{
    struct lane **lanes = list;
    for (struct lane *lane = *lanes; lane; lane = lane->next)
        lane->is_pinned = false;
    lane_store_give_back(lanes);
}

__attribute__((constructor)) static void follow_threads(void)
{
    pthread_key_create(&ending, end_thread);
}

void lane_store_watch(struct lane **lanes)
{
    pthread_setspecific(ending, lanes);
}
