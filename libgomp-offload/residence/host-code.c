/* The entry points of abi-hold.h. */
#include "libgomp-offload/host.h"
#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/residence/mapping.h"

#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

/* Less is most likely a counter or a flag, which the host is about to look at. */
enum { LEAST_DEVICE_BYTES = 256 };

/* A chunk may call instrumented code, which must leave alone the hold of the launch under way. */
struct accel_hold *accel_hold(void)
{
    static _Thread_local struct accel_hold idle;
    return host_is_in_chunk() ? &idle : &residence_of_thread()->hold;
}

static void run_if_active(void (*action)(const char *place), const char *place)
{
    int saved_errno = errno;
    if (accel_hold()->is_active)
        action(place);
    errno = saved_errno;
}

void accel_hold_release(const char *place)
{
    run_if_active(hold_release, place);
}

void accel_hold_wait(const char *place)
{
    run_if_active(hold_wait, place);
}

/* Kept bytes wait for an `update`, since this read most likely is not of them. */
static void flush(const char *place)
{
    struct byte_set unkept = byte_set_of_range(0, UINT64_MAX);
    byte_set_remove(&unkept, &residence_of_thread()->holdings.kept);
    byte_set_add(&unkept, &residence_of_thread()->holdings.owed);
    hold_fetch(place, &unkept);
    byte_set_free(&unkept);
}

void accel_hold_flush(const char *place)
{
    run_if_active(flush, place);
}

static struct byte_set bytes_at(const void *address, uint64_t bytes)
{
    return byte_set_of_range((uintptr_t)address, (uintptr_t)address + bytes);
}

void accel_hold_access(const void *address, uint64_t bytes, int access, const char *place)
{
    if (!accel_hold()->is_active || !hold_matters())
        return;
    int saved_errno = errno;
    struct byte_set set = bytes_at(address, bytes), none = {0};
    hold_yield(place, access & ACCEL_READS ? &set : &none, access & ACCEL_WRITES ? &set : &none);
    byte_set_free(&set);
    errno = saved_errno;
}

/* A piece never crosses into another page, which might not exist. */
void accel_hold_string(const char *text, const char *place)
{
    enum { PIECE = 256 };
    for (size_t bytes; text && accel_hold()->is_active; text += bytes) {
        bytes = PIECE - (uintptr_t)text % PIECE;
        accel_hold_access(text, bytes, ACCEL_READS, place);
        if (strnlen(text, bytes) < bytes)
            return;
    }
}

static bool knows_block_sizes;

/* An allocator that replaces `free` alone would leave the C library to misread its blocks. */
__attribute__((constructor)) static void examine_allocator(void)
{
    Dl_info freeing, measuring;
    knows_block_sizes = dladdr(dlsym(RTLD_DEFAULT, "free"), &freeing) &&
                        dladdr(dlsym(RTLD_DEFAULT, "malloc_usable_size"), &measuring) &&
                        freeing.dli_fbase == measuring.dli_fbase;
}

void accel_hold_block(void *block, int access, const char *place)
{
    if (!block || !accel_hold()->is_active)
        return;
    if (knows_block_sizes)
        accel_hold_access(block, malloc_usable_size(block), access, place);
    else
        accel_hold_release(place);
}

static struct box range_at(const char *name, const void *address, uint64_t bytes)
{
    return box_of_range(name, (uintptr_t)address, (uintptr_t)address + bytes);
}

/* The mirror that has the most of a range, if that is at least half. */
static const struct mirror *find_home(const void *address, uint64_t bytes, bool must_be_current)
{
    const struct mirror *home = NULL;
    uint64_t most = bytes / 2, begin = (uintptr_t)address;
    EACH_MIRROR(mirror, residence_of_thread()->holdings.mirrors)
    {
        struct byte_set room = byte_set_of_range(mirror->begin, mirror->end);
        struct byte_set there =
            byte_set_within(must_be_current ? &mirror->current : &room, begin, begin + bytes);
        if (byte_set_size(&there) >= most) {
            most = byte_set_size(&there);
            home = mirror;
        }
        byte_set_free(&room);
        byte_set_free(&there);
    }
    return bytes >= LEAST_DEVICE_BYTES ? home : NULL;
}

/* memmove on a device, or memset if `from` is null. If that fails, the host can still do it. */
static bool run_on(struct device *device, const struct box *to, const struct box *from, int value,
                   const char *place)
{
    struct setback setback = {0};
    struct channel channel = {.place = place, .setback = &setback};
    struct mapping mapping = mapping_open(device, footprint_of_copy(to, from), false);
    bool succeeded = mapping_supply(&mapping, &channel) &&
                     lane_attach(&channel, device, mapping.uses) &&
                     (from ? transfer_move(&channel, mapping_window(&mapping, to), to->start,
                                           mapping_window(&mapping, from), from->start, to->width)
                           : transfer_fill(&channel, mapping_window(&mapping, to), to->start,
                                           (uint8_t)value, to->width));
    if (succeeded)
        mapping_commit(&mapping);
    else if (channel.has_failed_wait)
        hold_end_program(&channel);
    mapping_close(&mapping);
    channel_close(&channel);
    setback_clear(&setback);
    return succeeded;
}

static bool copy_on_device(void *to, const void *from, uint64_t bytes, const char *place)
{
    const struct mirror *source = find_home(from, bytes, true),
                        *target = find_home(to, bytes, false);
    if (!source || (uintptr_t)to - (uintptr_t)from + bytes < 2 * bytes)
        return false;
    struct byte_set read = bytes_at(from, bytes);
    bool pays = target || mirror_has_news(source, &read);
    byte_set_free(&read);
    struct box ranges[] = {range_at((target ? target : source)->name, to, bytes),
                           range_at(source->name, from, bytes)};
    return pays && run_on(source->device, &ranges[0], &ranges[1], 0, place);
}

void *accel_hold_copy(void *to, const void *from, uint64_t bytes, const char *place)
{
    int saved_errno = errno;
    if (!copy_on_device(to, from, bytes, place)) {
        accel_hold_access(from, bytes, ACCEL_READS, place);
        accel_hold_access(to, bytes, ACCEL_WRITES, place);
        memmove(to, from, bytes);
    }
    errno = saved_errno;
    return to;
}

void *accel_hold_fill(void *to, int value, uint64_t bytes, const char *place)
{
    int saved_errno = errno;
    const struct mirror *target = find_home(to, bytes, false);
    struct box range = range_at(target ? target->name : NULL, to, bytes);
    if (!target || !run_on(target->device, &range, NULL, value, place)) {
        accel_hold_access(to, bytes, ACCEL_WRITES, place);
        memset(to, value, bytes);
    }
    errno = saved_errno;
    return to;
}
