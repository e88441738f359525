/* Edges come from plans and not from queues, so they are the same wherever the tasks run. */
#include "libgomp-offload/graph/drawing.h"

#include "libgomp-offload/support.h"

#include <stdlib.h>
#include <string.h>

#define APPEND(items, count, ...)                                                                  \
    ((items) = make_room(items, count, sizeof *(items)), (items)[(count)++] = (__VA_ARGS__))

struct drawing *drawing_new(const char *name)
{
    struct drawing *drawing = new_zeroed(1, sizeof *drawing);
    drawing->name = name;
    return drawing;
}

void drawing_free(struct drawing *drawing)
{
    for (size_t i = 0; i < drawing->access_count; i++)
        byte_set_free(&drawing->accesses[i].bytes);
    free(drawing->tasks);
    free(drawing->loops);
    free(drawing->edges);
    free(drawing->accesses);
    free(drawing);
}

size_t drawing_add_task(struct drawing *drawing, const char *name)
{
    for (size_t i = 0; i < drawing->task_count; i++)
        if (strcmp(drawing->tasks[i], name) == 0)
            return i;
    APPEND(drawing->tasks, drawing->task_count, name);
    return drawing->task_count - 1;
}

static void add_edge(struct drawing *drawing, struct drawn_edge edge)
{
    for (size_t i = 0; i < drawing->edge_count; i++) {
        const struct drawn_edge *known = &drawing->edges[i];
        if (known->from == edge.from && known->to == edge.to &&
            strcmp(known->from_array, edge.from_array) == 0 &&
            strcmp(known->to_array, edge.to_array) == 0)
            return;
    }
    APPEND(drawing->edges, drawing->edge_count, edge);
}

static void follow_earlier(struct drawing *drawing, const struct drawn_access *access)
{
    for (size_t i = 0; i < drawing->access_count; i++) {
        struct drawn_access *earlier = &drawing->accesses[i];
        if (earlier->task != access->task && (earlier->writes || access->writes) &&
            byte_set_meets(&earlier->bytes, &access->bytes))
            add_edge(drawing, (struct drawn_edge){earlier->task, access->task, earlier->array,
                                                  access->array});
        if (access->writes)
            byte_set_remove(&earlier->bytes, &access->bytes);
    }
}

/* Takes the access's bytes. */
static void add_access(struct drawing *drawing, struct drawn_access access)
{
    follow_earlier(drawing, &access);
    for (size_t i = 0; i < drawing->access_count; i++) {
        struct drawn_access *known = &drawing->accesses[i];
        if (known->task == access.task && known->writes == access.writes &&
            strcmp(known->array, access.array) == 0) {
            byte_set_add(&known->bytes, &access.bytes);
            byte_set_free(&access.bytes);
            return;
        }
    }
    APPEND(drawing->accesses, drawing->access_count, access);
}

static struct byte_set find_bytes(const struct plan *plan, const struct plan_array *array,
                                  bool writes)
{
    struct byte_set bytes = {0};
    for (unsigned i = 0; i < array->touch_count && !array->has_rows; i++) {
        const struct plan_touch *touch = &array->touches[i];
        struct box box;
        if (!box_of_touch(NULL, touch, &box))
            box = box_of_range(NULL, touch->begin, touch->end);
        if (touch->writes == writes)
            byte_set_add_box(&bytes, &box);
    }
    struct box_list rows = {0};
    for (const struct plan_row *row = plan->rows; row < plan->rows + plan->row_count; row++)
        if (array->has_rows && row->array == array && row->writes == writes)
            box_list_append(&rows, box_of_range(NULL, row->begin, row->end));
    byte_set_add_ranges(&bytes, rows);
    return bytes;
}

static void add_accesses(struct drawing *drawing, size_t task, const struct plan *plan, bool writes)
{
    for (const struct plan_array *array = plan->arrays; array < plan->arrays + plan->array_count;
         array++)
        add_access(drawing, (struct drawn_access){task, array->name, writes,
                                                  find_bytes(plan, array, writes)});
}

void drawing_add_loop(struct drawing *drawing, size_t task, const struct loop *loop,
                      const char *device, const struct plan *plan)
{
    if (plan && plan->counts[0] > 0) {
        add_accesses(drawing, task, plan, false);
        add_accesses(drawing, task, plan, true);
    }
    for (size_t i = 0; i < drawing->loop_count; i++) {
        struct drawn_loop *known = &drawing->loops[i];
        if (known->task == task && known->origin == loop->origin &&
            strcmp(known->device, device) == 0) {
            known->is_known &= plan != NULL;
            return;
        }
    }
    APPEND(drawing->loops, drawing->loop_count,
           (struct drawn_loop){task, loop->origin, device, plan != NULL});
}
