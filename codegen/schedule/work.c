/* Turns the accesses to each work array to the thread's own copy. The nest's last iteration stores
   to the array itself as well. */
#include "codegen/air/vector.h"
#include "codegen/schedule/nest.h"
#include "codegen/schedule/steps.h"

enum { WORK_ARRAY, WORK_COPY, WORK_START, WORK_FILLED };

static struct air_builder at_start_of(struct air_function *function, const struct air_value *loop)
{
    return air_before(function, air_after_arguments(loop->body.first));
}

/* Every access lies within the innermost parallel level. */
static struct air_value *is_last_iteration(const struct draft *draft)
{
    struct air_function *function = draft->function;
    const struct air_value *loop = nest_level_loop(function, draft->variant->parallel_levels - 1U);
    struct air_builder builder = at_start_of(function, loop);
    struct air_value *is_last = air_constant(function, AIR_I1, 1);
    for (; loop; loop = air_enclosing_loop(loop)) {
        struct air_value *after = air_binary_constant(&builder, AIR_ADD, air_loop_index(loop), 1);
        is_last = air_binary(&builder, AIR_AND, is_last,
                             air_binary(&builder, AIR_EQ, after, air_operand(loop, 0)));
    }
    return is_last;
}

static void repeat_if(struct air_function *function, struct air_value *store,
                      struct air_value *condition)
{
    struct air_block *before = store->block, *rest = air_block_split(function, store);
    struct air_builder builder =
        air_at_end(function, air_block_new(function, before->body, before));
    air_store(&builder, (unsigned)store->number, air_operand(store, 0), air_operand(store, 1),
              air_operand(store, 2))
        ->flags = store->flags;
    air_jump(&builder, rest, 0, NULL);
    struct air_builder ending = air_at_end(function, before);
    air_branch(&ending, condition, builder.block, rest);
}

/* This also reads what the last iteration is writing, but no iteration uses those bytes. */
static void fill_copy(struct air_function *function, const struct air_value *work)
{
    struct air_builder builder = at_start_of(function, nest_level_loop(function, 0));
    struct air_value *loop = air_loop(&builder, air_operand(work, WORK_FILLED), 0, NULL);
    unsigned bytes = (unsigned)work->number;
    builder = air_at_end(function, loop->body.first);
    struct air_value *offset = air_binary_constant(&builder, AIR_MUL, air_loop_index(loop), bytes);
    struct air_value *old =
        air_load(&builder, bytes > 4 ? AIR_I64 : AIR_I32, bytes, air_operand(work, WORK_ARRAY),
                 air_binary(&builder, AIR_ADD, air_operand(work, WORK_START), offset));
    air_store(&builder, bytes, air_operand(work, WORK_COPY), offset, old);
    air_add(&builder, AIR_NEXT, AIR_VOID, 0, NULL);
}

static void use_copy(struct draft *draft, const struct air_value *work)
{
    struct air_function *function = draft->function;
    struct air_value *is_last = work->flags & AIR_IS_WRITES ? is_last_iteration(draft) : NULL;
    air_values accesses = {0};
    AIR_EACH_NESTED(value, &function->body)
        if (air_is_access(value) && air_operand(value, 0) == air_operand(work, WORK_ARRAY))
            VECTOR_PUSH(function, accesses, value);
    VECTOR_EACH(access, accesses) {
        if (is_last && (*access)->op == AIR_STORE)
            repeat_if(function, *access, is_last);
        struct air_builder builder = air_before(function, *access);
        (*access)->operands[0] = air_operand(work, WORK_COPY);
        (*access)->operands[1] =
            air_binary(&builder, AIR_SUB, air_operand(*access, 1), air_operand(work, WORK_START));
    }
    if (!air_is_constant(air_operand(work, WORK_FILLED), 0))
        fill_copy(function, work);
}

void step_copy_work_arrays(struct draft *draft)
{
    AIR_EACH_VALUE(work, draft->function->body.first)
        if (work->op == AIR_WORK) {
            use_copy(draft, work);
            air_remove(work);
        }
}
