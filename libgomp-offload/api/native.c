/* The functions of accel.h that let a program's own kernels work on kept ranges. */
#include "libgomp-offload/api/accel.h"
#include "libgomp-offload/api/devices.h"
#include "libgomp-offload/thread.h"
#include "libgomp-offload/process.h"
#include "libgomp-offload/ranges/catalogue.h"
#include "libgomp-offload/ranges/shadow.h"
#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/residence/parcels.h"
#include "libgomp-offload/residence/placement.h"

#include <sys/param.h>

static const struct byte_set *kept(void)
{
    return &residence_of_thread()->holdings.kept;
}

/* The kept bytes that follow one another around a kept address. */
static struct box find_run(const char *name, uint64_t address)
{
    struct byte_set before = byte_set_of_range(0, address);
    struct byte_set after = byte_set_of_range(address, UINT64_MAX);
    byte_set_remove(&before, kept());
    byte_set_remove(&after, kept());
    struct box run = box_of_range(name, byte_set_end(&before), byte_set_begin(&after));
    byte_set_free(&before);
    byte_set_free(&after);
    return run;
}

/* A range, and the room that it gets. That includes kept neighbours, since a loop that reaches
   arrays side by side looks for them in one mirror. */
struct target {
    struct byte_set bytes;
    struct box room;
};

static bool find_target(const char *place, uint64_t address, struct target *target)
{
    struct catalogue_span span;
    if (!catalogue_find(address, &span))
        return false;
    parcels_claim(place, &span.hull, 1);
    if (!byte_set_meets_range(kept(), address, address + 1))
        return false;
    struct box run = find_run(span.hull.name, address), range = span.has_rows ? run : span.hull;
    target->bytes = byte_set_within(kept(), range.start, box_end(&range));
    target->room = box_of_range(run.name, MIN(run.start, byte_set_begin(&target->bytes)),
                                MAX(box_end(&run), byte_set_end(&target->bytes)));
    return true;
}

/* One that the program already has pointers into must serve again. */
static struct mirror *find_mirror(struct channel *channel, struct device *device,
                                  struct target *target)
{
    EACH_MIRROR(mirror, residence_of_thread()->holdings.mirrors)
        if (mirror->is_fixed && mirror->device == device &&
            mirror->begin <= byte_set_begin(&target->bytes) &&
            byte_set_end(&target->bytes) <= mirror->end)
            return mirror;
    struct mirror *mirror;
    residence_of_thread()->clock++;
    struct box_list regions = {&target->room, 1};
    return placement_cover(channel, device, &regions, false, &mirror) ? mirror : NULL;
}

static void *lend_on_device(struct channel *channel, struct device *device, struct target *target,
                            uint64_t address)
{
    struct mirror *mirror =
        device_open(device, channel->setback) ? find_mirror(channel, device, target) : NULL;
    if (!mirror)
        return NULL;
    struct driver_address where = {mirror->window.buffer, address - mirror->window.base};
    void *pointer = device->back_end->driver->native_address(where);
    if (!pointer || !residence_supply(channel, mirror, &target->bytes, NEED_UNSURE_READ))
        return NULL;
    mirror->is_fixed = true;
    residence_note_change();
    residence_commit(mirror, &target->bytes, &(struct byte_set){0});
    shadow_drop(&target->bytes);
    return pointer;
}

static void finish_errand(struct channel *channel)
{
    if (channel->has_failed_wait)
        hold_end_program(channel);
    if (channel->setback->cause)
        say("%s gives null: %s", channel->place, channel->setback->cause);
    setback_clear(channel->setback);
}

static void *lend(const char *place, const void *host, struct target *target)
{
    struct device *device = api_find_device();
    if (!device) {
        shadow_drop(&target->bytes);
        hold_yield(place, &target->bytes, &target->bytes);
        return (void *)host;
    }
    struct channel channel = {.place = place, .setback = &(struct setback){0}};
    void *pointer = lend_on_device(&channel, device, target, (uintptr_t)host);
    finish_errand(&channel);
    return pointer;
}

void *accel_device_pointer(const void *host)
{
    if (!parcels_exist() || this_thread.runs_chunks)
        return NULL;
    PROCESS_VISIT;
    struct target target = {0};
    void *pointer =
        find_target(__func__, (uintptr_t)host, &target) ? lend(__func__, host, &target) : NULL;
    byte_set_free(&target.bytes);
    hold_release(__func__);
    return pointer;
}

void *accel_stream(void)
{
    struct device *device = api_find_device();
    if (!device)
        return NULL;
    PROCESS_VISIT;
    struct channel channel = {.place = __func__, .setback = &(struct setback){0}};
    void *stream = lane_pin(&channel, device) ? channel.driver->native_queue(channel.queue) : NULL;
    finish_errand(&channel);
    return stream;
}

void accel_wait(void)
{
    PROCESS_VISIT;
    if (!process_lost_threads())
        hold_wait(__func__);
}
