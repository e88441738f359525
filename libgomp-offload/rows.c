#include "libgomp-offload/rows.h"

#include <stdlib.h>
#include <sys/param.h>

/* Copying the first costs less than starting another copy. The second is only set aside. */
enum { WIDEST_COPIED_GAP = 16 << 10, WIDEST_KEPT_GAP = 256 << 10 };

enum choice { READ_ROWS, WRITTEN_ROWS, ALL_ROWS };

static void add_to(const struct plan *plan, enum choice choice, struct box_list *list)
{
    uint64_t gap = choice == ALL_ROWS ? WIDEST_KEPT_GAP : WIDEST_COPIED_GAP, end = 0;
    for (const struct plan_row *row = plan->rows; row < plan->rows + plan->row_count; row++) {
        if (!row->array->has_rows ||
            (choice != ALL_ROWS && row->writes != (choice == WRITTEN_ROWS)))
            continue;
        if (end == 0 || row->begin > end + gap)
            box_list_append(list, box_of_range(row->array->name, row->begin, row->end));
        end = MAX(end, row->end);
        list->items[list->count - 1].width = end - list->items[list->count - 1].start;
    }
}

void rows_add_clusters(const struct plan *plan, struct box_list *list)
{
    add_to(plan, ALL_ROWS, list);
}

void rows_add_ranges(const struct plan *plan, bool written, struct box_list *list)
{
    add_to(plan, written ? WRITTEN_ROWS : READ_ROWS, list);
}

uint8_t rows_count_steps(const struct plan *plan)
{
    struct box_list clusters = {0};
    rows_add_clusters(plan, &clusters);
    free(clusters.items);
    return clusters.count > 1 ? (uint8_t)(32 - __builtin_clz(clusters.count - 1)) : 0;
}

uint64_t rows_count_bytes(const struct plan *plan)
{
    uint64_t bytes = 0, end = 0;
    for (const struct plan_row *row = plan->rows; row < plan->rows + plan->row_count; row++) {
        bytes += row->array->has_rows ? MAX(row->end, end) - MAX(row->begin, end) : 0;
        end = MAX(end, row->end);
    }
    return bytes;
}
