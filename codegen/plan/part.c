/* A part is a copy of the plan in which the terms of each level have a shorter range. */
#include "codegen/plan/part.h"

#include "codegen/plan/extents.h"

#include <string.h>
#include <sys/param.h>

struct stored_part {
    struct plan plan;
    struct air_function *arena;
};

struct tile tile_of(const struct plan *plan)
{
    struct tile tile;
    memcpy(tile.firsts, plan->firsts, sizeof tile.firsts);
    memcpy(tile.counts, plan->counts, sizeof tile.counts);
    return tile;
}

struct tile tile_after(const struct plan *plan, uint64_t count)
{
    struct tile tile = tile_of(plan);
    tile.firsts[0] += count;
    tile.counts[0] -= count;
    return tile;
}

static struct air_function *arena_of(const struct plan *part)
{
    return ((const struct stored_part *)part)->arena;
}

static void *duplicate(const struct plan *part, const void *items, size_t count, size_t size)
{
    void *copy = air_allocate(arena_of(part), count, size);
    return count > 0 ? memcpy(copy, items, count * size) : copy;
}

static void clamp_touch(struct plan_touch *touch, __int128 begin, __int128 end)
{
    begin = MAX(begin, touch->begin);
    end = MIN(end, touch->end);
    touch->begin = begin < end ? (uint64_t)begin : 0;
    touch->end = begin < end ? (uint64_t)end : 0;
}

static void restrict_touch(const struct plan *part, struct plan_touch *touch)
{
    __int128 begin = (int64_t)touch->origin, end = begin + touch->bytes;
    touch->terms = duplicate(part, touch->terms, touch->term_count, sizeof *touch->terms);
    for (struct plan_term *term = touch->terms; term < touch->terms + touch->term_count; term++) {
        if (term->level != PLAN_NO_LEVEL) {
            int64_t first = (int64_t)part->firsts[term->level];
            term->first = MAX(term->first, first);
            term->last = MIN(term->last, first + (int64_t)part->counts[term->level] - 1);
        }
        if (term->first > term->last)
            touch->end = 0;
        begin += (__int128)term->stride * (term->stride < 0 ? term->last : term->first);
        end += (__int128)term->stride * (term->stride < 0 ? term->first : term->last);
    }
    clamp_touch(touch, begin, end);
}

/* The terms of rows tell only of strides, and each thread copies a work array whole. */
static bool can_shrink(const struct plan_array *array, const struct plan_touch *touch)
{
    return !array->has_rows && !array->is_work && !touch->held;
}

static void copy_array(struct plan *part, const struct plan *whole, struct plan_array *array)
{
    array->is_kept &= part->firsts[0] + part->counts[0] == whole->firsts[0] + whole->counts[0];
    array->touches = duplicate(part, array->touches, array->touch_count, sizeof *array->touches);
    for (unsigned i = 0; i < array->touch_count; i++) {
        struct plan_touch *touch = &array->touches[i];
        if (touch->accumulator)
            touch->accumulator = part->accumulators + (touch->accumulator - whole->accumulators);
        if (can_shrink(array, touch))
            restrict_touch(part, touch);
    }
}

static bool is_in_part(const struct plan *part, const struct plan_row *row)
{
    return row->iteration == PLAN_ANY_ITERATION ||
           (uint64_t)row->iteration - part->firsts[0] < part->counts[0];
}

static void copy_rows(struct plan *part, const struct plan *whole)
{
    size_t count = 0;
    for (size_t i = 0; i < whole->row_count; i++)
        count += is_in_part(part, &whole->rows[i]);
    part->rows = air_allocate(arena_of(part), count, sizeof *part->rows);
    part->row_count = 0;
    for (const struct plan_row *row = whole->rows; part->row_count < count; row++)
        if (is_in_part(part, row)) {
            part->rows[part->row_count] = *row;
            part->rows[part->row_count++].array = part->arrays + (row->array - whole->arrays);
        }
}

struct plan *part_new(const struct plan *whole, const struct tile *tile)
{
    struct air_function *arena = air_function_new("");
    struct stored_part *stored = air_allocate(arena, 1, sizeof *stored);
    *stored = (struct stored_part){*whole, arena};
    struct plan *part = &stored->plan;
    part->is_part = true;
    memcpy(part->firsts, tile->firsts, sizeof tile->firsts);
    memcpy(part->counts, tile->counts, sizeof tile->counts);
    part->arrays = duplicate(part, whole->arrays, whole->array_count, sizeof *whole->arrays);
    part->counters =
        duplicate(part, whole->counters, whole->counter_count, sizeof *whole->counters);
    part->accumulators =
        duplicate(part, whole->accumulators, whole->accumulator_count, sizeof *whole->accumulators);
    for (unsigned i = 0; i < part->counter_count; i++)
        part->counters[i].first += part->counters[i].step * (part->firsts[0] - whole->firsts[0]);
    for (unsigned i = 0; i < part->array_count; i++)
        copy_array(part, whole, &part->arrays[i]);
    copy_rows(part, whole);
    plan_settle_touches(part);
    return part;
}

void part_free(struct plan *part)
{
    air_function_free(arena_of(part));
}

static bool is_estimate(const struct plan_array *array, const struct plan_touch *touch)
{
    return can_shrink(array, touch) && !touch->exact;
}

void part_tighten(struct plan *part, plan_reader *read)
{
    struct extent *extents = air_allocate(arena_of(part), part->array_count, sizeof *extents);
    for (unsigned i = 0; i < part->array_count; i++)
        for (unsigned k = 0; k < part->arrays[i].touch_count; k++)
            extents[i].is_wanted |= is_estimate(&part->arrays[i], &part->arrays[i].touches[k]);
    extents_find(part, read, extents);
    for (unsigned i = 0; i < part->array_count; i++) {
        const struct plan_array *array = &part->arrays[i];
        for (unsigned k = 0; k < array->touch_count; k++) {
            struct plan_touch *touch = &array->touches[k];
            struct bounds span = touch->writes ? extents[i].written : extents[i].read;
            if (is_estimate(array, touch))
                clamp_touch(touch, span.least, span.most);
        }
    }
    plan_settle_touches(part);
}
