/* A thread waits at the first use of each load, so a short loop cannot keep memory busy. This puts
   before it a loop that does several of its iterations at a time, in their order, and leaves it the
   remainder. The device's compiler then starts their loads together. */
#include "codegen/schedule/loops.h"
#include "codegen/schedule/steps.h"

enum { FACTOR = 4, MOST_VALUES = 48 };

static bool is_worth_unrolling(const struct air_value *loop)
{
    const struct air_value *count = air_operand(loop, 0);
    if (!air_loop_is_counted(loop) || (count->op == AIR_CONST && count->number / FACTOR < 2) ||
        loop->body.first->last->op != AIR_NEXT)
        return false;
    unsigned size = 0;
    bool loads = false;
    AIR_EACH_VALUE(value, loop->body.first) {
        if (value->op == AIR_LOOP)
            return false;
        loads |= value->op == AIR_LOAD;
        size++;
    }
    return loads && size <= MOST_VALUES;
}

/* Copies an iteration of `loop`. `previous` holds the values carried into it, and is replaced by
   the `next` that is returned. */
static struct air_value *copy_iteration(struct air_builder *builder, const struct air_value *loop,
                                        struct air_value *index, struct air_value *previous,
                                        struct air_value **copies)
{
    unsigned argument = 0;
    air_remove(previous);
    AIR_EACH_VALUE(value, loop->body.first) {
        if (value->op != AIR_ARG)
            air_copy(builder, value, copies);
        else
            copies[value->id] = argument == 0 ? index : air_operand(previous, argument - 1);
        argument++;
    }
    return builder->block->last;
}

static void fill_unrolled(struct air_function *function, struct air_value *unrolled,
                          const struct air_value *loop, struct air_value **copies)
{
    struct air_builder builder = air_at_end(function, unrolled->body.first);
    struct air_value *first =
        air_binary_constant(&builder, AIR_MUL, air_loop_index(unrolled), FACTOR);
    struct air_value *next = air_value_new(function, AIR_NEXT, AIR_VOID, 0, NULL);
    for (unsigned i = 0; i + 1 < loop->operand_count; i++)
        air_append_operand(function, next, air_loop_carried(unrolled, i));
    for (unsigned i = 0; i < FACTOR; i++)
        next = copy_iteration(&builder, loop, air_binary_constant(&builder, AIR_ADD, first, i),
                              next, copies);
}

static void unroll(struct air_function *function, struct air_value *loop, struct air_value **copies)
{
    struct air_builder builder = air_before(function, loop);
    struct air_value *count = air_operand(loop, 0);
    struct air_value *rounds =
        air_binary_constant(&builder, AIR_LSHR, count, __builtin_ctz(FACTOR));
    struct air_value *remainder = air_binary_constant(&builder, AIR_AND, count, FACTOR - 1);
    struct air_value *done = air_binary(&builder, AIR_SUB, count, remainder);
    struct air_value *unrolled =
        air_loop(&builder, rounds, loop->operand_count - 1, loop->operands + 1);
    fill_unrolled(function, unrolled, loop, copies);
    for (unsigned i = 1; i < loop->operand_count; i++)
        loop->operands[i] = air_loop_result(function, unrolled, i - 1);
    loop_recount(function, loop, done, remainder);
}

void step_unroll(struct air_function *function)
{
    struct air_value **copies =
        air_allocate(function, function->value_count, sizeof(struct air_value *));
    for (struct air_value *value = air_first(&function->body); value;
         value = air_following(value, &function->body))
        if (value->op == AIR_LOOP && is_worth_unrolling(value))
            unroll(function, value, copies);
}
