#include "libgomp-offload/rows.h"

#include <stdlib.h>
#include <sys/param.h>

/* Copying the first costs less than starting another copy. The second is only set aside. */
enum { WIDEST_COPIED_GAP = 16 << 10, WIDEST_KEPT_GAP = 256 << 10 };

enum choice { READ_ROWS, WRITTEN_ROWS, ALL_ROWS };

/* Returns how many ranges the chosen rows make, and stores them unless `ranges` is null. */
static unsigned gather(const struct plan *plan, enum choice choice, struct box *ranges)
{
    uint64_t gap = choice == ALL_ROWS ? WIDEST_KEPT_GAP : WIDEST_COPIED_GAP, end = 0;
    unsigned count = 0;
    struct box range = {0};
    for (const struct plan_row *row = plan->rows; row < plan->rows + plan->row_count; row++) {
        if (!row->array->has_rows ||
            (choice != ALL_ROWS && row->writes != (choice == WRITTEN_ROWS)))
            continue;
        if (count == 0 || row->begin > end + gap) {
            range = box_of_range(row->array->name, row->begin, row->end);
            count++;
        }
        end = MAX(end, row->end);
        range.width = end - range.start;
        if (ranges)
            ranges[count - 1] = range;
    }
    return count;
}

static void add_to(const struct plan *plan, enum choice choice, struct box_list *list)
{
    unsigned count = gather(plan, choice, NULL);
    if (count == 0)
        return;
    list->items = reallocarray(list->items, (size_t)list->count + count, sizeof *list->items);
    if (!list->items)
        abort();
    list->count += gather(plan, choice, list->items + list->count);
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
    unsigned count = gather(plan, ALL_ROWS, NULL);
    return count > 1 ? (uint8_t)(32 - __builtin_clz(count - 1)) : 0;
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
