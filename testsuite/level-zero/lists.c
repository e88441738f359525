/* Immediate command lists, and the commands that move bytes. Those reach only memory from this
   API, and touch it only when they run. */
#include "testsuite/level-zero/kernels.h"
#include "testsuite/level-zero/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

struct side {
    struct place place;
    uint64_t pitch, plane_pitch;
};

struct transfer {
    struct side to, from; /* fills and timestamps come from no allocation */
    uint64_t width, rows, planes;
    uint8_t value;
};

static char *host_address(struct place place)
{
    return place.allocation->start + place.offset;
}

static struct driver_address device_address(struct place place)
{
    return (struct driver_address){place.allocation->buffer, place.offset};
}

static void count_uses(const struct transfer *transfer, int change)
{
    transfer->to.place.allocation->users += change;
    if (transfer->from.place.allocation)
        transfer->from.place.allocation->users += change;
}

/* Copies between a side and packed memory of the host's, and waits. */
static bool exchange(struct device *device, const struct transfer *transfer,
                     const struct side *side, char *packed)
{
    bool is_written = side == &transfer->to;
    uint64_t width = transfer->width, rows = transfer->rows;
    struct driver_copy copy = {is_written,
                               packed,
                               side->place.allocation->buffer,
                               side->place.offset,
                               width,
                               rows,
                               side->pitch,
                               transfer->planes,
                               .plane_pitch = side->plane_pitch};
    if (copy.buffer)
        return backing->copy(device->queue, &copy) && backing->wait(device->queue);
    if (!devices_finish())
        return false;
    for (uint64_t run = 0; run < rows * transfer->planes; run++, packed += width) {
        char *spread =
            host_address(side->place) + run % rows * side->pitch + run / rows * side->plane_pitch;
        memcpy(is_written ? spread : packed, is_written ? packed : spread, width);
    }
    return true;
}

static bool is_packed_on_host(const struct transfer *transfer, const struct side *side)
{
    return !side->place.allocation->buffer && side->pitch == transfer->width &&
           (transfer->planes == 1 || side->plane_pitch == transfer->rows * transfer->width);
}

static bool run_copy(struct device *device, void *details)
{
    const struct transfer *transfer = details;
    const struct side *to = &transfer->to, *from = &transfer->from;
    count_uses(transfer, -1);
    if (is_packed_on_host(transfer, from))
        return exchange(device, transfer, to, host_address(from->place));
    if (is_packed_on_host(transfer, to))
        return exchange(device, transfer, from, host_address(to->place));
    if (transfer->rows * transfer->planes == 1 && to->place.allocation->buffer &&
        from->place.allocation->buffer)
        return backing->move(device->queue, device_address(to->place), device_address(from->place),
                             transfer->width);
    char *packed = new_object(transfer->width * transfer->rows * transfer->planes);
    bool is_done =
        exchange(device, transfer, from, packed) && exchange(device, transfer, to, packed);
    free(packed);
    return is_done;
}

static bool run_fill(struct device *device, void *details)
{
    const struct transfer *fill = details;
    struct place to = fill->to.place;
    count_uses(fill, -1);
    if (to.allocation->buffer)
        return backing->fill(device->queue, device_address(to), fill->value, fill->width);
    memset(host_address(to), fill->value, fill->width);
    return true;
}

static bool run_stamp(struct device *device, void *details)
{
    const struct transfer *transfer = details;
    count_uses(transfer, -1);
    if (!backing->wait(device->queue))
        return false;
    uint64_t stamp = device_read_counter();
    return exchange(device, transfer, &transfer->to, (char *)&stamp);
}

static uint64_t span_of(const struct transfer *transfer, const struct side *side)
{
    return (transfer->planes - 1) * side->plane_pitch + (transfer->rows - 1) * side->pitch +
           transfer->width;
}

static bool locate(const struct list *list, const struct transfer *transfer, struct side *side,
                   const void *start)
{
    return memory_locate(list->context, list->device, start, span_of(transfer, side), &side->place);
}

static bool overlaps(const struct transfer *transfer)
{
    const struct side *to = &transfer->to, *from = &transfer->from;
    return to->place.allocation == from->place.allocation &&
           to->place.offset < from->place.offset + span_of(transfer, from) &&
           from->place.offset < to->place.offset + span_of(transfer, to);
}

static ze_result_t append(ze_command_list_handle_t handle, action *act, struct transfer wanted,
                          const void *to, const void *from, struct links links)
{
    LOCK_DRIVER();
    struct list *list = (struct list *)handle;
    if (wanted.width == 0 || wanted.rows == 0)
        return REFUSE(INVALID_SIZE, "a command has no bytes to write");
    if (!locate(list, &wanted, &wanted.to, to) ||
        (from && !locate(list, &wanted, &wanted.from, from)))
        return REFUSE(INVALID_ARGUMENT, "a command's bytes are not all in one allocation");
    if (overlaps(&wanted))
        return REFUSE(OVERLAPPING_REGIONS, "the two sides of a copy overlap");
    struct transfer *transfer = new_object(sizeof *transfer);
    *transfer = wanted;
    ze_result_t result = order_append(list, act, transfer, links);
    if (result)
        free(transfer);
    else
        count_uses(transfer, 1);
    return result;
}

static struct transfer one_run(uint64_t bytes)
{
    return (struct transfer){{.pitch = bytes}, {.pitch = bytes}, bytes, .rows = 1, .planes = 1};
}

#define LINK_PARAMS ze_event_handle_t signal, uint32_t wait_count, ze_event_handle_t *waits
#define LINKS ((struct links){signal, wait_count, waits})

static ze_result_t append_copy(ze_command_list_handle_t list, void *to, const void *from,
                               size_t bytes, LINK_PARAMS)
{
    return append(list, run_copy, one_run(bytes), to, from, LINKS);
}

static bool fits(const ze_copy_region_t *region, const struct side *side)
{
    return (uint64_t)region->originX + region->width <= side->pitch &&
           (region->depth == 0 ||
            ((uint64_t)region->originY + region->height) * side->pitch <= side->plane_pitch);
}

static const char *find_origin(const char *start, const ze_copy_region_t *region,
                               const struct side *side)
{
    return start + region->originX + region->originY * side->pitch +
           region->originZ * side->plane_pitch;
}

static ze_result_t append_region(ze_command_list_handle_t list, void *to,
                                 const ze_copy_region_t *to_region, uint32_t to_pitch,
                                 uint32_t to_plane_pitch, const void *from,
                                 const ze_copy_region_t *from_region, uint32_t from_pitch,
                                 uint32_t from_plane_pitch, LINK_PARAMS)
{
    uint32_t width = to_region->width, rows = to_region->height, depth = to_region->depth;
    struct transfer copy = {{.pitch = to_pitch, .plane_pitch = depth ? to_plane_pitch : 0},
                            {.pitch = from_pitch, .plane_pitch = depth ? from_plane_pitch : 0},
                            width,
                            rows,
                            .planes = MAX(depth, 1)};
    if (from_region->width != width || from_region->height != rows || from_region->depth != depth)
        return REFUSE(INVALID_ARGUMENT, "the two regions of a copy differ in shape");
    if (!fits(to_region, &copy.to) || !fits(from_region, &copy.from))
        return REFUSE(INVALID_ARGUMENT, "a region exceeds its pitch");
    return append(list, run_copy, copy, find_origin(to, to_region, &copy.to),
                  find_origin(from, from_region, &copy.from), LINKS);
}

static ze_result_t append_fill(ze_command_list_handle_t list, void *to, const void *pattern,
                               size_t pattern_bytes, size_t bytes, LINK_PARAMS)
{
    if (pattern_bytes != 1)
        return REFUSE(INVALID_SIZE, "a pattern may have only one byte");
    struct transfer fill = one_run(bytes);
    fill.value = *(const uint8_t *)pattern;
    return append(list, run_fill, fill, to, NULL, LINKS);
}

static ze_result_t append_stamp(ze_command_list_handle_t list, uint64_t *to, LINK_PARAMS)
{
    if ((uintptr_t)to % sizeof *to != 0)
        return REFUSE(UNSUPPORTED_ALIGNMENT, "a timestamp is not aligned");
    return append(list, run_stamp, one_run(sizeof *to), to, NULL, LINKS);
}

static ze_result_t append_barrier(ze_command_list_handle_t list, LINK_PARAMS)
{
    LOCK_DRIVER();
    return order_append((struct list *)list, NULL, NULL, LINKS);
}

static ze_result_t append_launch(ze_command_list_handle_t list, ze_kernel_handle_t kernel,
                                 const ze_group_count_t *groups, LINK_PARAMS)
{
    LOCK_DRIVER();
    return kernel_append((struct list *)list, kernel, groups, LINKS);
}

static ze_result_t create(ze_context_handle_t context, ze_device_handle_t device_handle,
                          const ze_command_queue_desc_t *description,
                          ze_command_list_handle_t *handle)
{
    LOCK_DRIVER();
    if (description->ordinal >= QUEUE_GROUP_COUNT || description->index != 0)
        return REFUSE(INVALID_ARGUMENT, "there is no such queue");
    if (description->mode == ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS)
        return REFUSE(UNSUPPORTED_FEATURE, "lists are never synchronous");
    struct device *device = device_open(device_handle);
    if (!device)
        return REFUSE(DEVICE_LOST, "%s", backing->error());
    struct list *list = new_object(sizeof *list);
    *list = (struct list){context, device, .can_compute = description->ordinal == COMPUTE_GROUP};
    *handle = (ze_command_list_handle_t)list;
    return ZE_RESULT_SUCCESS;
}

TABLE(CommandList, ze_command_list_dditable_t)
{
    table->pfnCreateImmediate = create;
    table->pfnAppendBarrier = append_barrier;
    table->pfnAppendLaunchKernel = append_launch;
    table->pfnAppendMemoryCopy = append_copy;
    table->pfnAppendMemoryCopyRegion = append_region;
    table->pfnAppendMemoryFill = append_fill;
    table->pfnAppendWriteGlobalTimestamp = append_stamp;
}
