#include "libgomp-offload/residence/mapping.h"

#include "libgomp-offload/residence/parcels.h"
#include "libgomp-offload/residence/placement.h"
#include "libgomp-offload/rows.h"
#include "libgomp-offload/support.h"
#include "libgomp-offload/transfer/pins.h"

#include <stdlib.h>

static int compare_to_region(const void *key, const void *region)
{
    const struct box *box = key;
    return (box->start >= box_end(region)) - (box->start < ((const struct box *)region)->start);
}

static size_t find_region(const struct mapping *mapping, const struct box *box)
{
    const struct box *regions = mapping->regions.items;
    const struct box *region =
        bsearch(box, regions, mapping->regions.count, sizeof *regions, compare_to_region);
    return (size_t)(region - regions);
}

/* `member` is the offset of a set in struct region_bytes. Frees the list. */
static void sort_boxes(struct mapping *mapping, struct box_list list, size_t member)
{
    struct byte_set all = {0};
    for (const struct box *box = list.items; box < list.items + list.count; box++)
        byte_set_add_box(&all, box);
    for (unsigned i = 0; i < mapping->regions.count; i++) {
        const struct box *region = &mapping->regions.items[i];
        struct byte_set *part = (void *)((char *)&mapping->bytes[i] + member);
        *part = byte_set_within(&all, region->start, box_end(region));
    }
    byte_set_free(&all);
    free(list.items);
}

struct mapping mapping_open(struct device *device, struct footprint footprint, bool shares_buffer)
{
    unsigned count = footprint.regions.count;
    struct mapping mapping = {device,
                              shares_buffer,
                              footprint.regions,
                              new_zeroed(count, sizeof *mapping.bytes),
                              {new_zeroed(count, sizeof(struct use)), count},
                              new_zeroed(count, sizeof *mapping.mirrors),
                              .settled = UINT64_MAX};
    sort_boxes(&mapping, footprint.reads, offsetof(struct region_bytes, reads));
    sort_boxes(&mapping, footprint.unsure_reads, offsetof(struct region_bytes, unsure_reads));
    sort_boxes(&mapping, footprint.writes, offsetof(struct region_bytes, writes));
    sort_boxes(&mapping, footprint.unsure_writes, offsetof(struct region_bytes, unsure_writes));
    for (unsigned i = 0; i < count; i++) {
        const struct box *region = &mapping.regions.items[i];
        const struct region_bytes *bytes = &mapping.bytes[i];
        mapping.uses.items[i] =
            (struct use){region->start, box_end(region),
                         bytes->writes.count > 0 || bytes->unsure_writes.count > 0, region->name};
    }
    return mapping;
}

void mapping_close(struct mapping *mapping)
{
    for (struct region_bytes *bytes = mapping->bytes;
         bytes < mapping->bytes + mapping->regions.count; bytes++) {
        byte_set_free(&bytes->reads);
        byte_set_free(&bytes->unsure_reads);
        byte_set_free(&bytes->writes);
        byte_set_free(&bytes->unsure_writes);
    }
    free(mapping->regions.items);
    free(mapping->bytes);
    free(mapping->uses.items);
    free(mapping->mirrors);
}

static bool is_settled(const struct mapping *mapping)
{
    return mapping->settled == residence_of_thread()->generation;
}

/* In this order nothing is copied twice. */
static bool supply_region(struct channel *channel, struct mirror *mirror,
                          const struct region_bytes *bytes)
{
    pins_note_owned(&bytes->reads);
    return residence_supply(channel, mirror, &bytes->unsure_writes, NEED_UNSURE_WRITE) &&
           residence_supply(channel, mirror, &bytes->reads, NEED_READ) &&
           residence_supply(channel, mirror, &bytes->unsure_reads, NEED_UNSURE_READ);
}

bool mapping_supply(struct mapping *mapping, struct channel *channel)
{
    const struct box_list *regions = &mapping->regions;
    uint64_t now = ++residence_of_thread()->clock;
    if (is_settled(mapping)) {
        for (unsigned i = 0; i < regions->count; i++)
            mapping->mirrors[i]->last_used = now;
        return true;
    }
    parcels_claim(channel->place, regions->items, regions->count);
    residence_of_thread()->hold.is_active = true;
    bool succeeded = placement_cover(channel, mapping->device, regions, mapping->shares_buffer,
                                     mapping->mirrors);
    for (unsigned i = 0; i < regions->count && succeeded; i++)
        succeeded = supply_region(channel, mapping->mirrors[i], &mapping->bytes[i]);
    return succeeded;
}

void mapping_commit(struct mapping *mapping)
{
    if (is_settled(mapping))
        return;
    for (unsigned i = 0; i < mapping->regions.count; i++)
        residence_commit(mapping->mirrors[i], &mapping->bytes[i].writes,
                         &mapping->bytes[i].unsure_writes);
    mapping->settled = residence_of_thread()->generation;
}

struct window mapping_window(const struct mapping *mapping, const struct box *box)
{
    return mapping->mirrors[find_region(mapping, box)]->window;
}

struct driver_argument mapping_argument(const struct mapping *mapping,
                                        const struct plan_array *array)
{
    struct box span = footprint_span(array);
    if (array->has_rows)
        return mapping_shared_buffer(mapping);
    if (span.width == 0)
        return (struct driver_argument){0};
    struct window window = mapping_window(mapping, &span);
    return (struct driver_argument){.buffer = window.buffer, .bits = array->address - window.base};
}

struct driver_argument mapping_shared_buffer(const struct mapping *mapping)
{
    bool is_empty = mapping->regions.count == 0;
    return (struct driver_argument){.buffer = is_empty ? NULL : mapping->mirrors[0]->window.buffer};
}

struct row_entry *mapping_list_rows(const struct mapping *mapping, const struct plan *plan,
                                    size_t count)
{
    struct row_entry *entries = new_zeroed(count, sizeof *entries);
    struct box_list clusters = {0};
    rows_add_clusters(plan, &clusters);
    for (size_t i = 0; i < count; i++)
        entries[i] = i < clusters.count
                         ? (struct row_entry){clusters.items[i].start,
                                              -mapping_window(mapping, &clusters.items[i]).base}
                         : (struct row_entry){UINT64_MAX, 0};
    free(clusters.items);
    return entries;
}
