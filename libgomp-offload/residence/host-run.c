#include "libgomp-offload/residence/host-run.h"

#include "libgomp-offload/ranges/shadow.h"
#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/residence/parcels.h"
#include "libgomp-offload/residence/sight.h"

#include <stdlib.h>

static void add_touch(struct reach *reach, const struct plan_array *array,
                      const struct plan_touch *touch)
{
    struct box box;
    bool is_exact = box_of_touch(array->name, touch, &box);
    if (!is_exact)
        box = box_of_range(array->name, touch->begin, touch->end);
    if (touch->writes)
        byte_set_add_box(&reach->writes, &box);
    /* Threads write their own copies of work arrays and accumulators. */
    if (!touch->writes || !is_exact || touch->is_atomic || touch->held || touch->accumulator ||
        array->is_work)
        byte_set_add_box(&reach->reads, &box);
}

static void add_rows(struct reach *reach, const struct plan *plan, bool writes)
{
    struct box_list ranges = {0};
    for (const struct plan_row *row = plan->rows; row < plan->rows + plan->row_count; row++)
        if (row->array->has_rows && (row->writes || !writes))
            box_list_append(&ranges, box_of_range(NULL, row->begin, row->end));
    byte_set_add_ranges(writes ? &reach->writes : &reach->reads, ranges);
}

struct reach reach_find(const struct plan *plan)
{
    struct reach reach = {0};
    for (const struct plan_array *array = plan->arrays; array < plan->arrays + plan->array_count;
         array++)
        for (unsigned i = 0; i < array->touch_count && !array->has_rows; i++)
            add_touch(&reach, array, &array->touches[i]);
    add_rows(&reach, plan, false);
    add_rows(&reach, plan, true);
    return reach;
}

void reach_free(struct reach *reach)
{
    byte_set_free(&reach->reads);
    byte_set_free(&reach->writes);
}

bool reach_undermines_plan(const struct reach *reach)
{
    return byte_set_meets(&reach->writes, sight_consulted());
}

static void claim(const char *place, const struct reach *reach)
{
    struct byte_set all = {0};
    byte_set_add(&all, &reach->reads);
    byte_set_add(&all, &reach->writes);
    struct box_list boxes = byte_set_boxes(&all);
    parcels_claim(place, boxes.items, boxes.count);
    free(boxes.items);
    byte_set_free(&all);
}

void host_run_prepare(const char *place, const struct reach *reach)
{
    if (parcels_exist())
        claim(place, reach);
    hold_yield(place, &reach->reads, &reach->writes);
}

void host_run_prepare_for_anything(const char *place, bool accounts)
{
    struct box everything = box_of_range(NULL, 0, UINT64_MAX);
    parcels_claim(place, &everything, 1);
    struct byte_set kept = byte_set_within(&residence_of_thread()->holdings.kept, 0, UINT64_MAX);
    hold_yield(place, &kept, &kept);
    shadow_drop(&kept);
    byte_set_free(&kept);
    if (!accounts)
        hold_release(place);
}
