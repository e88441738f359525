/* Mirrors each region of a footprint in a device buffer, for the length of one launch. Everything
   finds its buffer by host address, so overlapping arrays overlap on the device too. */
#include "libgomp-offload/mapping.h"

#include "libgomp-offload/rows.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/support.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

/* Device addresses equal host addresses modulo this, so data keeps its alignment. */
enum { ALIGNMENT = 256 };

static const char less_data[] = "give each launch less data";

static uint64_t base_of(const struct box *region)
{
    return region->start - region->start % ALIGNMENT;
}

static int compare_to_region(const void *key, const void *region)
{
    const struct box *box = key;
    return (box->start >= box_end(region)) - (box->start < ((const struct box *)region)->start);
}

static struct mirror find_mirror(const struct mapping *mapping, const struct box *box)
{
    const struct box *regions = mapping->footprint.regions.items;
    const struct box *region =
        bsearch(box, regions, mapping->footprint.regions.count, sizeof *regions, compare_to_region);
    return mapping->mirrors[region - regions];
}

struct pool_block mapping_take_block(struct mapping *mapping, const char *name, uint64_t bytes)
{
    const char *error;
    /* An atomic on the last byte reaches the whole word. */
    struct pool_block block = pool_take(mapping->pool, roundup(bytes, sizeof(uint32_t)), &error);
    if (!block.buffer)
        setback_note(mapping->channel->setback, less_data, "the device has no room for '%s'%s%s",
                     name, error ? ": " : "", error ? error : "");
    return block;
}

static bool take_region(struct mapping *mapping, unsigned index)
{
    const struct box *region = &mapping->footprint.regions.items[index];
    mapping->blocks[index] =
        mapping_take_block(mapping, region->name, box_end(region) - base_of(region));
    mapping->mirrors[index] = (struct mirror){mapping->blocks[index].buffer, base_of(region)};
    return mapping->blocks[index].buffer != NULL;
}

static bool take_shared_buffer(struct mapping *mapping)
{
    const struct box_list *regions = &mapping->footprint.regions;
    uint64_t bytes = 0;
    for (unsigned i = 0; i < regions->count; i++) {
        mapping->mirrors[i].base = base_of(&regions->items[i]) - roundup(bytes, ALIGNMENT);
        bytes = box_end(&regions->items[i]) - mapping->mirrors[i].base;
    }
    mapping->blocks[0] = mapping_take_block(mapping, regions->items[0].name, bytes);
    for (unsigned i = 0; i < regions->count; i++)
        mapping->mirrors[i].buffer = mapping->blocks[0].buffer;
    return mapping->blocks[0].buffer != NULL;
}

static bool take_regions(struct mapping *mapping)
{
    unsigned count = mapping->footprint.regions.count;
    if (mapping->shares_buffer && count > 0)
        return take_shared_buffer(mapping);
    for (unsigned i = 0; i < count; i++)
        if (!take_region(mapping, i))
            return false;
    return true;
}

static bool take_snapshot_memory(struct mapping *mapping, unsigned index)
{
    const struct box *range = &mapping->footprint.unsure_writes.items[index];
    mapping->snapshots[index] = malloc(range->width);
    return mapping->snapshots[index] ||
           setback_note(mapping->channel->setback, less_data,
                        "the host has no room for a copy of '%s'", range->name);
}

bool mapping_open(struct mapping *mapping, const struct plan *plan)
{
    const struct footprint *footprint = &mapping->footprint;
    mapping->footprint = footprint_find(plan);
    mapping->blocks = new_zeroed(footprint->regions.count, sizeof *mapping->blocks);
    mapping->mirrors = new_zeroed(footprint->regions.count, sizeof *mapping->mirrors);
    mapping->snapshots = new_zeroed(footprint->unsure_writes.count, sizeof *mapping->snapshots);
    if (!take_regions(mapping))
        return false;
    for (unsigned i = 0; i < footprint->unsure_writes.count; i++)
        if (!take_snapshot_memory(mapping, i))
            return false;
    return true;
}

void mapping_close(struct mapping *mapping)
{
    for (unsigned i = 0; i < mapping->footprint.regions.count; i++)
        pool_give_back(mapping->pool, mapping->blocks[i]);
    for (unsigned i = 0; i < mapping->footprint.unsure_writes.count; i++)
        free(mapping->snapshots[i]);
    free(mapping->blocks);
    free(mapping->mirrors);
    free(mapping->snapshots);
    footprint_free(&mapping->footprint);
}

struct driver_argument mapping_argument(const struct mapping *mapping,
                                        const struct plan_array *array)
{
    struct box span = footprint_span(array);
    if (array->has_rows)
        return mapping_shared_buffer(mapping);
    if (span.width == 0)
        return (struct driver_argument){0};
    struct mirror mirror = find_mirror(mapping, &span);
    return (struct driver_argument){.buffer = mirror.buffer, .bits = array->address - mirror.base};
}

struct driver_argument mapping_shared_buffer(const struct mapping *mapping)
{
    bool is_empty = mapping->footprint.regions.count == 0;
    return (struct driver_argument){.buffer = is_empty ? NULL : mapping->blocks[0].buffer};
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
                                              -find_mirror(mapping, &clusters.items[i]).base}
                         : (struct row_entry){UINT64_MAX, 0};
    free(clusters.items);
    return entries;
}

enum movement { UPLOAD, UPLOAD_UNSURE, UPLOAD_SNAPSHOT, DOWNLOAD, DOWNLOAD_CHANGES };

static bool move(struct mapping *mapping, const struct box_list *list, unsigned index,
                 enum movement movement)
{
    const struct box *box = &list->items[index];
    struct mirror mirror = find_mirror(mapping, box);
    switch (movement) {
    case UPLOAD:
        return transfer_upload(mapping->channel, mirror, box);
    case UPLOAD_UNSURE:
        return transfer_upload_unsure(mapping->channel, mirror, box, NULL);
    case UPLOAD_SNAPSHOT:
        return transfer_upload_unsure(mapping->channel, mirror, box, mapping->snapshots[index]);
    case DOWNLOAD:
        return transfer_download(mapping->channel, mirror, box);
    default:
        return transfer_download_changes(mapping->channel, mirror, box, mapping->snapshots[index]);
    }
}

static bool move_all(struct mapping *mapping, const struct box_list *list, enum movement movement)
{
    bool to_device = movement < DOWNLOAD;
    const uint64_t *total =
        to_device ? &mapping->channel->bytes_to_device : &mapping->channel->bytes_to_host;
    for (unsigned i = 0; i < list->count; i++) {
        uint64_t before = *total;
        if (!move(mapping, list, i, movement))
            return false;
        if (settings_get()->debug)
            say("%s: copies '%s' to the %s, %" PRIu64 " bytes", mapping->place, list->items[i].name,
                to_device ? "device" : "host", *total - before);
    }
    return true;
}

/* Snapshots go last, so that the device holds exactly them even if host memory is changing. */
bool mapping_upload(struct mapping *mapping)
{
    const struct footprint *footprint = &mapping->footprint;
    return move_all(mapping, &footprint->reads, UPLOAD) &&
           move_all(mapping, &footprint->unsure_reads, UPLOAD_UNSURE) &&
           move_all(mapping, &footprint->unsure_writes, UPLOAD_SNAPSHOT) &&
           transfer_wait(mapping->channel, NULL);
}

bool mapping_download(struct mapping *mapping)
{
    const struct footprint *footprint = &mapping->footprint;
    return move_all(mapping, &footprint->unsure_writes, DOWNLOAD_CHANGES) &&
           move_all(mapping, &footprint->writes, DOWNLOAD) && transfer_wait(mapping->channel, NULL);
}
