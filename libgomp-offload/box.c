/* The algebra of boxes. Only box_close_gaps ever adds a byte, so all the rest is safe for writes.
 */
#include "libgomp-offload/box.h"

#include "libgomp-offload/support.h"

#include <stdlib.h>
#include <string.h>

/* Below a cache line, a gap costs less than the start of another row. */
enum { SMALL_GAP = 64 };

/* A range can only join the last before it, and only ranges come in thousands. */
enum { MOST_CANDIDATES = 256 };

static uint64_t larger(uint64_t one, uint64_t other)
{
    return one > other ? one : other;
}

static void remove_axis(struct box *box, unsigned index)
{
    box->axis_count--;
    memmove(&box->axes[index], &box->axes[index + 1],
            (box->axis_count - index) * sizeof *box->axes);
}

static void widen_over_first_axis(struct box *box)
{
    box->width += (box->axes[0].count - 1) * box->axes[0].pitch;
    remove_axis(box, 0);
}

/* Folds away the axes that only continue a run, or continue the axis before. */
static void simplify(struct box *box)
{
    while (box->axis_count > 0 && box->axes[0].pitch <= box->width)
        widen_over_first_axis(box);
    for (unsigned i = 1; i < box->axis_count;) {
        struct box_axis *inner = &box->axes[i - 1], outer = box->axes[i];
        uint64_t steps = outer.pitch / inner->pitch;
        if (outer.pitch % inner->pitch == 0 && steps <= inner->count) {
            inner->count += (outer.count - 1) * steps;
            remove_axis(box, i);
        } else {
            i++;
        }
    }
}

static bool add_term(struct box *box, const struct plan_term *term)
{
    uint64_t stride = (uint64_t)term->stride;
    box->start += stride * (uint64_t)(term->stride < 0 ? term->last : term->first);
    if (stride == 0 || term->first == term->last)
        return true;
    struct box_axis axis = {.count = (uint64_t)term->last - (uint64_t)term->first + 1,
                            .pitch = term->stride < 0 ? -stride : stride};
    if (box->axis_count == BOX_MAX_AXES)
        return false;
    unsigned at = box->axis_count++;
    for (; at > 0 && box->axes[at - 1].pitch > axis.pitch; at--)
        box->axes[at] = box->axes[at - 1];
    box->axes[at] = axis;
    return true;
}

struct box box_of_range(const char *name, uint64_t begin, uint64_t end)
{
    return (struct box){.name = name, .start = begin, .width = end - begin};
}

bool box_of_touch(const char *name, const struct plan_touch *touch, struct box *box)
{
    if (!touch->exact)
        return false;
    *box = (struct box){.name = name, .start = touch->origin, .width = touch->bytes};
    for (unsigned i = 0; i < touch->term_count; i++)
        if (!add_term(box, &touch->terms[i]))
            return false;
    simplify(box);
    return box->start >= touch->begin && box_end(box) <= touch->end;
}

uint64_t box_end(const struct box *box)
{
    uint64_t end = box->start + box->width;
    for (unsigned i = 0; i < box->axis_count; i++)
        end += (box->axes[i].count - 1) * box->axes[i].pitch;
    return end;
}

uint64_t box_count_runs(const struct box *box)
{
    uint64_t runs = 1;
    for (unsigned i = 0; i < box->axis_count; i++)
        runs *= box->axes[i].count;
    return runs;
}

uint64_t box_run_start(const struct box *box, uint64_t run)
{
    uint64_t start = box->start;
    for (unsigned i = 0; i < box->axis_count; i++) {
        start += run % box->axes[i].count * box->axes[i].pitch;
        run /= box->axes[i].count;
    }
    return start;
}

bool box_gap_is_cheap(uint64_t width, uint64_t pitch)
{
    return pitch - width <= larger(width, SMALL_GAP);
}

void box_close_gaps(struct box *box, uint64_t limit)
{
    while (box->axis_count > 0 && box->axes[0].pitch - box->width < limit &&
           box_gap_is_cheap(box->width, box->axes[0].pitch)) {
        widen_over_first_axis(box);
        simplify(box);
    }
}

/* Whether the axes are equal, but for the count of axis `except`. */
static bool have_same_axes(const struct box *one, const struct box *other, unsigned except)
{
    if (one->axis_count != other->axis_count)
        return false;
    for (unsigned i = 0; i < one->axis_count; i++)
        if (one->axes[i].pitch != other->axes[i].pitch ||
            (i != except && one->axes[i].count != other->axes[i].count))
            return false;
    return true;
}

/* Makes `box` the union with one that starts no earlier, if that union is a box. */
static bool absorb(struct box *box, const struct box *later)
{
    uint64_t shift = later->start - box->start;
    if (box->axis_count == 0 && box_end(later) <= box_end(box))
        return true;
    if (shift <= box->width && have_same_axes(box, later, BOX_MAX_AXES)) {
        box->width = larger(box->width, shift + later->width);
        return true;
    }
    for (unsigned i = 0; i < box->axis_count && box->width == later->width; i++) {
        struct box_axis *axis = &box->axes[i];
        if (have_same_axes(box, later, i) && shift % axis->pitch == 0 &&
            shift / axis->pitch <= axis->count) {
            axis->count = larger(axis->count, shift / axis->pitch + later->axes[i].count);
            return true;
        }
    }
    return false;
}

static bool absorb_into_any(struct box *boxes, unsigned count, const struct box *later)
{
    for (unsigned i = count; i-- > 0 && count - i <= MOST_CANDIDATES;) {
        if (absorb(&boxes[i], later)) {
            simplify(&boxes[i]);
            return true;
        }
    }
    return false;
}

/* Of two that start together, the wider comes first, since it may hold the other. */
static int compare_starts(const void *left, const void *right)
{
    const struct box *one = left, *other = right;
    if (one->start != other->start)
        return one->start < other->start ? -1 : 1;
    return (one->width < other->width) - (one->width > other->width);
}

void box_list_append(struct box_list *list, struct box box)
{
    list->items = make_room(list->items, list->count, sizeof box);
    list->items[list->count++] = box;
}

void box_list_sort(struct box_list *list)
{
    if (list->count > 1)
        qsort(list->items, list->count, sizeof *list->items, compare_starts);
}

void box_list_merge(struct box_list *list)
{
    box_list_sort(list);
    for (unsigned before = 0; before != list->count;) {
        before = list->count;
        list->count = 0;
        for (unsigned i = 0; i < before; i++)
            if (!absorb_into_any(list->items, list->count, &list->items[i]))
                list->items[list->count++] = list->items[i];
    }
}

void box_list_merge_overlaps(struct box_list *ranges)
{
    if (ranges->count < 2)
        return;
    box_list_sort(ranges);
    struct box *last = ranges->items;
    for (const struct box *range = last + 1; range < ranges->items + ranges->count; range++)
        if (range->start < box_end(last))
            absorb(last, range);
        else
            *++last = *range;
    ranges->count = (unsigned)(last - ranges->items) + 1;
}
