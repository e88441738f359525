/* A thread's totals are used by nothing until step_reduce, so a step that simplifies the kernel
   before then has an instruction hold them. */
#include "codegen/schedule/totals.h"

void totals_start(struct draft *draft)
{
    const struct plan *plan = draft->plan;
    draft->totals = air_allocate(draft->function, plan->reduction_count, sizeof *draft->totals);
    for (unsigned i = 0; i < plan->reduction_count; i++) {
        const struct reduction *reduction = &plan->reductions[i];
        draft->totals[i].value =
            air_constant(draft->function, reduction->type, reduction_identity(reduction));
        if (reduction_is_ordered(reduction->kind))
            draft->totals[i].stamp = air_constant(draft->function, AIR_I64, 0);
    }
}

typedef VECTOR(struct air_value **) total_parts;

/* Where each value and stamp is kept. */
static total_parts list_parts(struct draft *draft)
{
    total_parts parts = {0};
    for (unsigned i = 0; i < draft->plan->reduction_count; i++) {
        VECTOR_PUSH(draft->function, parts, &draft->totals[i].value);
        if (draft->totals[i].stamp)
            VECTOR_PUSH(draft->function, parts, &draft->totals[i].stamp);
    }
    return parts;
}

void totals_follow(struct draft *draft)
{
    total_parts parts = list_parts(draft);
    VECTOR_EACH(part, parts)
        **part = air_current(**part);
}

struct air_value *totals_open_loop(struct draft *draft, struct air_builder *builder,
                                   struct air_value *count)
{
    struct air_value *loop = air_loop(builder, count, 0, NULL);
    total_parts parts = list_parts(draft);
    VECTOR_EACH(part, parts) {
        air_append_operand(draft->function, loop, **part);
        **part = air_add_argument(draft->function, loop->body.first, (**part)->type);
    }
    *builder = air_at_end(draft->function, loop->body.first);
    return loop;
}

void totals_close_loop(struct draft *draft, struct air_builder *builder, struct air_value *loop)
{
    struct air_value *next = air_add(builder, AIR_NEXT, AIR_VOID, 0, NULL);
    total_parts parts = list_parts(draft);
    for (unsigned i = 0; i < parts.count; i++) {
        air_append_operand(draft->function, next, *parts.items[i]);
        *parts.items[i] = air_loop_result(draft->function, loop, i);
    }
    *builder = air_at_end(draft->function, loop->block);
}

struct air_value *totals_anchor(struct draft *draft)
{
    struct air_builder builder = air_before(draft->function, draft->function->body.last->last);
    total_parts parts = list_parts(draft);
    struct air_value *anchor = parts.count ? air_add(&builder, AIR_YIELD, AIR_VOID, 0, NULL) : NULL;
    VECTOR_EACH(part, parts)
        air_append_operand(draft->function, anchor, **part);
    return anchor;
}

void totals_release(struct draft *draft, struct air_value *anchor)
{
    total_parts parts = list_parts(draft);
    for (unsigned i = 0; i < parts.count; i++)
        *parts.items[i] = air_operand(anchor, i);
    air_remove(anchor);
}
