#include "libgomp-offload/residence/undo.h"

#include "libgomp-offload/residence/placement.h"
#include "libgomp-offload/support.h"

#include <stdlib.h>

static struct byte_set find_written(const struct region_bytes *bytes)
{
    struct byte_set written = {0};
    byte_set_add(&written, &bytes->writes);
    byte_set_add(&written, &bytes->unsure_writes);
    return written;
}

static struct byte_set find_precious(const struct mapping *mapping, unsigned region)
{
    const struct mirror *mirror = mapping->mirrors[region];
    struct byte_set written = find_written(&mapping->bytes[region]);
    struct byte_set precious = byte_set_common(&written, &mirror->dirty);
    struct byte_set unsure = byte_set_common(&written, &mirror->unsure);
    byte_set_add(&precious, &unsure);
    byte_set_free(&unsure);
    byte_set_free(&written);
    return precious;
}

static struct box find_precious_span(const struct mapping *mapping, unsigned region)
{
    struct byte_set precious = find_precious(mapping, region);
    struct box span = box_of_range(mapping->mirrors[region]->name, byte_set_begin(&precious),
                                   byte_set_end(&precious));
    byte_set_free(&precious);
    return span;
}

static bool copy_span(const struct undo *undo, struct channel *channel, unsigned region,
                      struct box span, bool restores)
{
    struct window own = undo->mapping->mirrors[region]->window;
    struct window backup = {undo->backups[region].buffer, span.start};
    return lane_attach(channel, undo->mapping->device, undo->mapping->uses) &&
           transfer_move(channel, restores ? own : backup, span.start, restores ? backup : own,
                         span.start, span.width);
}

bool undo_back_up(struct undo *undo, struct channel *channel)
{
    const struct mapping *mapping = undo->mapping;
    undo->backups = new_zeroed(mapping->regions.count, sizeof *undo->backups);
    for (unsigned i = 0; i < mapping->regions.count; i++) {
        struct box span = find_precious_span(mapping, i);
        if (span.width == 0)
            continue;
        undo->backups[i] = placement_take_block(channel, mapping->device, span.name, span.width);
        if (!undo->backups[i].buffer || !copy_span(undo, channel, i, span, false))
            return false;
    }
    return true;
}

static void forget_the_rest(const struct mapping *mapping, unsigned region)
{
    struct byte_set written = find_written(&mapping->bytes[region]);
    struct byte_set precious = find_precious(mapping, region);
    byte_set_remove(&written, &precious);
    mirror_forget(mapping->mirrors[region], &written);
    residence_note_change();
    byte_set_free(&precious);
    byte_set_free(&written);
}

bool undo_kernel(const struct undo *undo, struct channel *channel, bool is_repeatable)
{
    for (unsigned i = 0; i < undo->mapping->regions.count; i++) {
        struct box span = find_precious_span(undo->mapping, i);
        if (span.width > 0 && !is_repeatable &&
            !(undo->backups && copy_span(undo, channel, i, span, true) && transfer_wait(channel)))
            return false;
        forget_the_rest(undo->mapping, i);
    }
    return true;
}

void undo_close(struct undo *undo)
{
    for (unsigned i = 0; undo->backups && i < undo->mapping->regions.count; i++)
        pool_give_back(&undo->mapping->device->pool, undo->backups[i]);
    free(undo->backups);
}
