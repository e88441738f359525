/* A thread waits at the first use of each load, so a short loop cannot keep memory busy. This puts
   before it a loop that does several of its iterations at a time, in their order, and leaves it the
   remainder. The device's compiler then starts their loads together. */
#include "codegen/schedule/loops.h"
#include "codegen/schedule/steps.h"

enum { FACTOR = 4, MOST_VALUES = 48, WIDE_FACTOR = 8, MOST_WIDE_VALUES = 20, DEEPEST_COUNT = 8 };

/* Such as the length of a sparse row, which is likely to be short. */
static bool is_loaded(const struct air_value *value, unsigned depth)
{
    bool is_found = value->op == AIR_LOAD;
    for (unsigned i = 0; i < value->operand_count && depth > 0 && !is_found; i++)
        is_found = is_loaded(air_operand(value, i), depth - 1);
    return is_found;
}

/* 0 if it is not worth it. The wider factor is for loops that would otherwise mostly wait. */
static unsigned choose_factor(const struct air_value *loop, bool may_be_wide)
{
    const struct air_value *count = air_operand(loop, 0);
    if (!air_loop_is_counted(loop) || (count->op == AIR_CONST && count->number / FACTOR < 2) ||
        loop->body.first->last->op != AIR_NEXT)
        return 0;
    unsigned size = 0;
    bool loads = false, is_slow = false;
    AIR_EACH_VALUE(value, loop->body.first) {
        if (value->op == AIR_LOOP || value->op == AIR_BARRIER)
            return 0;
        loads |= value->op == AIR_LOAD;
        is_slow |= value->op == AIR_SQRT || value->op == AIR_FDIV;
        size++;
    }
    if (!loads || size > MOST_VALUES)
        return 0;
    return may_be_wide && (size <= MOST_WIDE_VALUES || is_slow) && !is_loaded(count, DEEPEST_COUNT)
               ? WIDE_FACTOR
               : FACTOR;
}

/* An index does not wrap around, so its constant part can move out, and on into an address. */
static struct air_value *widen(struct air_builder *builder, struct air_value *index)
{
    if (index->op != AIR_ADD)
        return air_resize(builder, AIR_I64, false, index);
    return air_binary_constant(builder, AIR_ADD,
                               air_resize(builder, AIR_I64, false, air_operand(index, 0)),
                               (int64_t)air_operand(index, 1)->number);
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
        if (value->op == AIR_ZEXT && air_operand(value, 0) == air_loop_index(loop))
            copies[value->id] = widen(builder, index);
        else if (value->op != AIR_ARG)
            air_copy(builder, value, copies);
        else
            copies[value->id] = argument == 0 ? index : air_operand(previous, argument - 1);
        argument++;
    }
    return builder->block->last;
}

static void fill_unrolled(struct air_function *function, struct air_value *unrolled,
                          const struct air_value *loop, unsigned factor, struct air_value **copies)
{
    struct air_builder builder = air_at_end(function, unrolled->body.first);
    struct air_value *first =
        air_binary_constant(&builder, AIR_MUL, air_loop_index(unrolled), factor);
    struct air_value *next = air_value_new(function, AIR_NEXT, AIR_VOID, 0, NULL);
    for (unsigned i = 0; i + 1 < loop->operand_count; i++)
        air_append_operand(function, next, air_loop_carried(unrolled, i));
    for (unsigned i = 0; i < factor; i++)
        next = copy_iteration(&builder, loop, air_binary_constant(&builder, AIR_ADD, first, i),
                              next, copies);
}

static void unroll(struct air_function *function, struct air_value *loop, unsigned factor,
                   struct air_value **copies)
{
    struct air_builder builder = air_before(function, loop);
    struct air_value *count = air_operand(loop, 0);
    struct air_value *rounds =
        air_binary_constant(&builder, AIR_LSHR, count, __builtin_ctz(factor));
    struct air_value *remainder = air_binary_constant(&builder, AIR_AND, count, factor - 1);
    struct air_value *done = air_binary(&builder, AIR_SUB, count, remainder);
    struct air_value *unrolled =
        air_loop(&builder, rounds, loop->operand_count - 1, loop->operands + 1);
    fill_unrolled(function, unrolled, loop, factor, copies);
    for (unsigned i = 1; i < loop->operand_count; i++)
        loop->operands[i] = air_loop_result(function, unrolled, i - 1);
    loop_recount(function, loop, done, remainder);
}

void step_unroll(struct air_function *function, bool may_be_wide)
{
    for (struct air_value *value = air_first(&function->body); value;
         value = air_following(value, &function->body)) {
        unsigned factor = value->op == AIR_LOOP ? choose_factor(value, may_be_wide) : 0;
        for (; factor >= FACTOR; factor /= 2)
            unroll(function, value, factor,
                   air_allocate(function, function->value_count, sizeof(struct air_value *)));
    }
}
