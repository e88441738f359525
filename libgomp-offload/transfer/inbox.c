/* An inbox is a slot that the device can reach. */
#include "libgomp-offload/transfer/inbox.h"

#include "libgomp-offload/profile.h"
#include "libgomp-offload/trace/timing.h"
#include "libgomp-offload/transfer/slots.h"

/* Each store crosses the link by itself, so beyond this a copy is quicker. */
enum { MOST_BYTES = 128 << 10 };

bool inbox_open(struct inbox *inbox, const struct device *device, uint64_t bytes)
{
    if (bytes <= MOST_BYTES && device->back_end->driver->view_pinned)
        inbox->slots = slots_take(device);
    inbox->buffer = inbox->slots ? inbox->slots->view : NULL;
    return inbox->buffer != NULL;
}

/* In a trace, the copy is an instant after the kernel. */
const void *inbox_read(const struct inbox *inbox, struct channel *channel, uint64_t bytes)
{
    struct span span = {SPAN_DOWNLOAD, "results", channel->place, .bytes = bytes};
    timing_stop_span(timing_start_if_traced(channel), &span);
    if (!transfer_wait(channel))
        return NULL;
    channel->bytes_copied += bytes;
    profile_count_bytes(false, bytes);
    return inbox->slots->slots[0].memory;
}

void inbox_close(struct inbox *inbox)
{
    if (inbox->slots)
        slots_give_back(inbox->slots);
}
