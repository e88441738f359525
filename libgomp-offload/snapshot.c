/* A snapshot copies the whole span of an array's writes, but restores and compares only what each
   touch reaches: other threads may be using the gaps. */
#include "libgomp-offload/snapshot.h"

#include "codegen/air/evaluate.h"
#include "libgomp-offload/box.h"
#include "libgomp-offload/peek.h"
#include "libgomp-offload/tolerance.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define EACH_WRITE(touch, array)                                                                   \
    for (const struct plan_touch *touch = (array)->touches;                                        \
         (touch) < (array)->touches + (array)->touch_count; (touch)++)                             \
        if ((touch)->writes && !(touch)->held)

bool snapshot_open(struct snapshot *snapshot, const struct plan_array *array)
{
    uint64_t begin = UINT64_MAX, end = 0;
    EACH_WRITE(touch, array) {
        begin = MIN(begin, touch->begin);
        end = MAX(end, touch->end);
    }
    *snapshot = (struct snapshot){array, .start = begin};
    if (end == 0)
        return true;
    snapshot->bytes = end - begin;
    snapshot->parallel = malloc(snapshot->bytes);
    snapshot->sequential = malloc(snapshot->bytes);
    return snapshot->parallel && snapshot->sequential &&
           peek_pages(snapshot->sequential, begin, snapshot->bytes);
}

void snapshot_close(struct snapshot *snapshot)
{
    free(snapshot->parallel);
    free(snapshot->sequential);
}

void snapshot_keep_parallel(struct snapshot *snapshot)
{
    peek_pages(snapshot->parallel, snapshot->start, snapshot->bytes);
}

void snapshot_keep_sequential(struct snapshot *snapshot)
{
    peek_pages(snapshot->sequential, snapshot->start, snapshot->bytes);
}

static void undo_range(const struct snapshot *snapshot, uint64_t begin, uint64_t bytes)
{
    char *memory = (char *)(uintptr_t)snapshot->start;
    for (uint64_t at = begin - snapshot->start, end = at + bytes; at < end; at++)
        if (snapshot->parallel[at] != snapshot->sequential[at])
            memory[at] = snapshot->sequential[at];
}

void snapshot_undo(struct snapshot *snapshot)
{
    EACH_WRITE(touch, snapshot->array) {
        struct box box;
        if (!box_of_touch(NULL, touch, &box))
            box = box_of_range(NULL, touch->begin, touch->end);
        for (uint64_t run = 0, runs = box_count_runs(&box); run < runs; run++)
            undo_range(snapshot, box_run_start(&box, run), box.width);
    }
}

static uint64_t greatest_common_divisor(uint64_t one, uint64_t other)
{
    return other ? greatest_common_divisor(other, one % other) : one;
}

/* The places where a touch's elements lie, or for an estimate may lie. */
static struct box find_elements(const struct plan_touch *touch)
{
    struct box box;
    if (box_of_touch(NULL, touch, &box))
        return box;
    int64_t pitch = 0, first = (int64_t)(touch->origin - touch->begin);
    for (const struct plan_term *term = touch->terms; term < touch->terms + touch->term_count;
         term++) {
        first += term->stride * term->first;
        if (term->first != term->last)
            pitch = (int64_t)greatest_common_divisor((uint64_t)pitch, (uint64_t)labs(term->stride));
    }
    pitch = MAX(pitch, (int64_t)touch->bytes);
    box =
        box_of_range(NULL, touch->begin + (uint64_t)((first % pitch + pitch) % pitch), touch->end);
    if (box.start + touch->bytes > touch->end)
        return (struct box){0};
    box.axes[box.axis_count++] =
        (struct box_axis){(box.width - touch->bytes) / (uint64_t)pitch + 1, (uint64_t)pitch};
    box.width = touch->bytes;
    return box;
}

/* A walk over the elements of a touch. */
struct element {
    const struct snapshot *snapshot;
    const struct plan_touch *touch;
    struct box box;
    uint64_t runs_left, bytes_left;
    uint64_t at; /* from the snapshot's start */
};

static struct element before_first(const struct snapshot *snapshot, const struct plan_touch *touch)
{
    struct box box = find_elements(touch);
    return (struct element){snapshot, touch, box,
                            .runs_left = box.width ? box_count_runs(&box) : 0};
}

static bool advance(struct element *element)
{
    unsigned bytes = element->touch->bytes;
    element->at += bytes;
    if (element->bytes_left < bytes) {
        if (element->runs_left == 0)
            return false;
        element->at = box_run_start(&element->box, --element->runs_left) - element->snapshot->start;
        element->bytes_left = element->box.width;
    }
    element->bytes_left -= bytes;
    return true;
}

/* Narrow integers are extended by zeros. */
static struct difference read_both(const struct element *element)
{
    const struct plan_touch *touch = element->touch;
    struct difference both = {.type = touch->bytes == 8 ? AIR_I64 : AIR_I32};
    if (touch->is_float)
        both.type = touch->bytes == 8 ? AIR_F64 : AIR_F32;
    memcpy(&both.parallel, element->snapshot->parallel + element->at, touch->bytes);
    memcpy(&both.sequential, element->snapshot->sequential + element->at, touch->bytes);
    return both;
}

/* A geometric mean, which a few huge markers or stray bytes hardly move. */
static double find_typical_size(const struct snapshot *snapshot, const struct plan_touch *touch)
{
    double logarithms = 0, count = 0;
    for (struct element element = before_first(snapshot, touch); advance(&element);) {
        struct difference both = read_both(&element);
        double size = fabs(air_to_double(both.type, both.sequential));
        if (isnormal(size)) {
            logarithms += log(size);
            count++;
        }
    }
    return count > 0 ? exp(logarithms / count) : 0;
}

/* Makes close numbers equal, also for a touch that writes the same bytes as an integer. */
static void forgive_rounding(struct snapshot *snapshot, const struct plan_touch *touch,
                             double share)
{
    struct tolerance tolerance = {share, find_typical_size(snapshot, touch)};
    for (struct element element = before_first(snapshot, touch); advance(&element);) {
        struct difference both = read_both(&element);
        if (tolerance_accepts(tolerance, air_to_double(both.type, both.parallel),
                              air_to_double(both.type, both.sequential)))
            memcpy(snapshot->parallel + element.at, &both.sequential, touch->bytes);
    }
}

bool snapshot_find_difference(struct snapshot *snapshot, double share, int64_t *index,
                              struct difference *difference)
{
    EACH_WRITE(touch, snapshot->array) {
        if (touch->is_float)
            forgive_rounding(snapshot, touch, share);
    }
    uint64_t lowest = UINT64_MAX;
    EACH_WRITE(touch, snapshot->array) {
        for (struct element element = before_first(snapshot, touch); advance(&element);) {
            struct difference both = read_both(&element);
            if (both.parallel == both.sequential || element.at >= lowest)
                continue;
            lowest = element.at;
            *difference = both;
            *index = (int64_t)(snapshot->start + lowest - snapshot->array->address) / touch->bytes;
        }
    }
    return lowest != UINT64_MAX;
}
