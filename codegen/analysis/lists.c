/* In list[n++] no index says which element is written. But if no iteration leaves a gap, the loop
   has written all from the cursor's first value up to its last. */
#include "codegen/analysis/unwritten-state.h"

#include "codegen/passes/arguments.h"

enum { LARGEST_ELEMENT = 1 << 10 };

/* The carried value of `loop` that alone moves an offset within it, as `n` does in list[n++], even
   by way of further loops; or null. */
static struct air_value *cursor_of(const struct term *moving, const struct air_value *loop)
{
    struct air_value *value = moving->atom;
    while (value->op == AIR_ARG && value->previous && value->block == value->block->body->first &&
           air_is_inside(value, loop)) {
        if (air_enclosing_loop(value) == loop)
            return value;
        value = air_operand(air_enclosing_loop(value), argument_index(value));
    }
    return NULL;
}

/* Elements that lie one after another, the number of which a cursor holds. */
struct list {
    struct air_value *cursor;
    struct poly origin;
    int64_t stride;
};

static struct list list_of(const struct poly *offset, const struct air_value *loop)
{
    struct list list = {0};
    unsigned moving = 0;
    for (const struct term *term = offset->terms; term < offset->terms + offset->count; term++) {
        if (!term->atom || !air_is_inside(term->atom, loop)) {
            poly_add_term(&list.origin, *term);
            continue;
        }
        list.cursor = ++moving == 1 ? cursor_of(term, loop) : NULL;
        list.stride = term->coefficient;
    }
    return poly_is_affine(offset) && list.stride > 0 && list.stride <= LARGEST_ELEMENT
               ? list
               : (struct list){0};
}

static struct condition part_of(struct unwritten *unwritten, const struct list *list,
                                struct air_value *from, struct air_value *to)
{
    struct model *model = unwritten->model;
    return from_up_to(model, poly_add(list->origin, list->stride, linear_value(model, from)),
                      stand_in(unwritten->subscripts.items[0]),
                      poly_add(list->origin, list->stride, linear_value(model, to)));
}

/* Whether each iteration writes all the elements that it moves the cursor past. */
static bool leaves_no_gaps(struct unwritten *unwritten, const struct list *list)
{
    struct model *model = unwritten->model;
    struct air_value *loop = air_enclosing_loop(list->cursor);
    air_values endings = loop_endings(model->analysis->function, loop);
    bool is_dense = true;
    for (unsigned i = 0; is_dense && i < endings.count; i++) {
        const struct air_value *ending = endings.items[i];
        isl_set *passed = part_of(unwritten, list, list->cursor,
                                  air_operand(ending, argument_index(list->cursor) - 1))
                              .set;
        isl_set *gaps = isl_set_intersect(passed, up_to(unwritten, ending->block, ending));
        gaps = without_inner_atoms(model, gaps, loop, NULL);
        is_dense = isl_set_is_empty(gaps) == isl_bool_true;
        isl_set_free(gaps);
    }
    return is_dense;
}

isl_set *appended_by(struct unwritten *unwritten, struct air_value *loop)
{
    struct analysis *analysis = unwritten->model->analysis;
    isl_set *appended = never(analysis->model).set;
    AIR_EACH_NESTED(store, &loop->body) {
        if (!is_counted_store(unwritten, store) || unwritten->subscripts.count > 1)
            continue;
        struct access access = access_of(analysis, store);
        struct list list = list_of(&access.offset, loop);
        if (!list.cursor || !leaves_no_gaps(unwritten, &list))
            continue;
        unsigned place = argument_index(list.cursor);
        for (struct air_value *result = loop->next; result->op == AIR_RESULT; result = result->next)
            if (result->number == place - 1)
                appended = isl_set_union(
                    appended, exactly(analysis->model,
                                      part_of(unwritten, &list, air_operand(loop, place), result)));
    }
    return appended;
}
