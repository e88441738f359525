/* Sorts a plan's touches by how they must be copied, and joins them into few boxes. Reading too
   much only costs time, so reads may grow over their gaps. Writes never do. */
#include "libgomp-offload/footprint.h"

#include "libgomp-offload/rows.h"

#include <stdlib.h>
#include <unistd.h>

struct box footprint_span(const struct plan_array *array)
{
    uint64_t begin = UINT64_MAX, end = 0;
    for (unsigned i = 0; i < array->touch_count; i++) {
        const struct plan_touch *touch = &array->touches[i];
        if (!touch->held && !array->has_rows) {
            begin = touch->begin < begin ? touch->begin : begin;
            end = touch->end > end ? touch->end : end;
        }
    }
    return box_of_range(array->name, end > 0 ? begin : 0, end);
}

struct box_list footprint_list_spans(const struct plan *plan)
{
    struct box_list spans = {0};
    for (unsigned i = 0; i < plan->array_count; i++) {
        struct box span = footprint_span(&plan->arrays[i]);
        if (span.width > 0)
            box_list_append(&spans, span);
    }
    rows_add_clusters(plan, &spans);
    box_list_merge(&spans);
    return spans;
}

static bool is_surely_written(const struct plan_array *array, const struct plan_touch *touch)
{
    struct box box;
    for (const struct plan_touch *sure = array->touches; sure < array->touches + array->touch_count;
         sure++)
        if (sure->writes && !sure->held && box_of_touch(array->name, sure, &box) &&
            box.axis_count == 0 && box.start <= touch->begin && touch->end <= box_end(&box))
            return true;
    return false;
}

static bool needs_copying(const struct plan_array *array, const struct plan_touch *touch)
{
    if (touch->held || array->has_rows)
        return false;
    if (array->is_work)
        return touch->writes ? array->is_kept : array->is_filled;
    if (!touch->writes)
        return !array->ignores_contents;
    return touch->exact || touch->is_atomic || !is_surely_written(array, touch);
}

static void add_array(struct footprint *footprint, const struct plan_array *array)
{
    struct box box;
    for (unsigned i = 0; i < array->touch_count; i++) {
        const struct plan_touch *touch = &array->touches[i];
        if (!needs_copying(array, touch))
            continue;
        if (box_of_touch(array->name, touch, &box))
            box_list_append(touch->writes ? &footprint->writes : &footprint->reads, box);
        else
            box_list_append(touch->writes ? &footprint->unsure_writes : &footprint->unsure_reads,
                            box_of_range(array->name, touch->begin, touch->end));
    }
}

/* A gap of less than a page lies in pages that are read anyway. A wider one may be unmapped. */
static void close_read_gaps(struct footprint *footprint)
{
    struct box_list reads = footprint->reads;
    footprint->reads = (struct box_list){0};
    for (unsigned i = 0; i < reads.count; i++) {
        struct box sure = reads.items[i];
        box_close_gaps(&sure, (uint64_t)getpagesize());
        struct box unsure = sure;
        box_close_gaps(&unsure, UINT64_MAX);
        if (sure.axis_count > 0 && unsure.axis_count == 0)
            box_list_append(&footprint->unsure_reads, unsure);
        else
            box_list_append(&footprint->reads, sure);
    }
    free(reads.items);
}

/* Rows of one array may continue those of another, and then the two must share a region. */
static void merge_boxes(struct footprint *footprint, struct box_list *list)
{
    box_list_merge(list);
    for (const struct box *box = list->items; box < list->items + list->count; box++)
        if (box->axis_count > 0)
            box_list_append(&footprint->regions, box_of_range(box->name, box->start, box_end(box)));
    box_list_merge(&footprint->regions);
}

struct footprint footprint_find(const struct plan *plan)
{
    struct footprint footprint = {.regions = footprint_list_spans(plan)};
    for (unsigned i = 0; i < plan->array_count; i++)
        add_array(&footprint, &plan->arrays[i]);
    merge_boxes(&footprint, &footprint.writes);
    merge_boxes(&footprint, &footprint.reads);
    close_read_gaps(&footprint);
    merge_boxes(&footprint, &footprint.reads);
    box_list_merge(&footprint.unsure_reads);
    box_list_merge(&footprint.unsure_writes);
    rows_add_ranges(plan, false, &footprint.unsure_reads);
    rows_add_ranges(plan, true, &footprint.unsure_writes);
    return footprint;
}

struct footprint footprint_of_copy(const struct box *to, const struct box *from)
{
    struct footprint footprint = {0};
    box_list_append(&footprint.regions, *to);
    box_list_append(&footprint.writes, *to);
    if (from) {
        box_list_append(&footprint.regions, *from);
        box_list_append(&footprint.reads, *from);
    }
    box_list_merge(&footprint.regions);
    return footprint;
}

static bool is_aligned(const struct plan_touch *touch)
{
    uint64_t first = touch->origin;
    for (unsigned i = 0; i < touch->term_count; i++) {
        const struct plan_term *term = &touch->terms[i];
        if (term->first != term->last && term->stride % touch->bytes != 0)
            return false;
        first += (uint64_t)term->stride * (uint64_t)term->first;
    }
    return first % touch->bytes == 0;
}

const struct plan_array *footprint_find_misaligned(const struct plan *plan)
{
    for (unsigned i = 0; i < plan->array_count; i++) {
        const struct plan_array *array = &plan->arrays[i];
        for (unsigned j = 0; j < array->touch_count; j++)
            if (!array->touches[j].held && !is_aligned(&array->touches[j]))
                return array;
    }
    for (const struct plan_row *row = plan->rows; row < plan->rows + plan->row_count; row++)
        if (row->array->has_rows && row->pointer % row->bytes != 0)
            return row->array;
    return NULL;
}
