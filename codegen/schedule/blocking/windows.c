/* A thread's copies are neighbours along axis 1. In `in[y + dy][x + dx]`, what one loads for dy is
   what the next has loaded for dy - 1, which offsets.h sees once the loop over dy is unrolled. */
#include "codegen/air/graph.h"
#include "codegen/plan/folds.h"
#include "codegen/schedule/strides.h"
#include "codegen/schedule/blocking/ways.h"

enum { MOST_WHOLE_COUNT = 16, FIRST_FACTOR = 8, MOST_VALUES = 64 };

static bool slides(struct jam *jam, const struct air_value *loop, const struct air_value *innermost)
{
    const unsigned *along_loop = jam_strides(jam, air_loop_index(loop));
    const unsigned *along_axis = jam_strides(jam, jam->positions[1]);
    AIR_EACH_VALUE(load, innermost->body.first)
        if (load->op == AIR_LOAD && stride_of_access(along_axis, load) > 0 &&
            stride_of_access(along_axis, load) == stride_of_access(along_loop, load))
            return true;
    return false;
}

/* The one loop in `outer`, if that only computes for it, and passes its totals in and out. */
static struct air_value *find_sole_loop(const struct air_value *outer, const air_values *users)
{
    struct air_value *inner = air_after_arguments(outer->body.first),
                     *next = outer->body.first->last;
    while (air_has(inner, AIR_PURE | AIR_READS))
        inner = inner->next;
    if (inner->op != AIR_LOOP || inner->operand_count != outer->operand_count ||
        air_is_inside(air_operand(inner, 0), outer))
        return NULL;
    const struct air_value *result = inner->next;
    for (unsigned i = 0; i < next->operand_count; i++, result = result->next) {
        const struct air_value *total = air_loop_carried(outer, i);
        if (air_operand(inner, i + 1) != total || users[total->id].count != 1 ||
            result->op != AIR_RESULT || result->number != i || air_operand(next, i) != result)
            return NULL;
    }
    return result == next ? inner : NULL;
}

static void interchange(struct air_value *outer, struct air_value *inner)
{
    struct air_value *start = air_after_arguments(inner->body.first);
    for (struct air_value *value; (value = air_after_arguments(outer->body.first)) != inner;)
        air_place(value, start->block, start);
    struct air_value *outer_index = air_loop_index(outer), *count = air_operand(outer, 0);
    air_place(air_loop_index(inner), outer->body.first, outer_index);
    air_place(outer_index, inner->body.first, inner->body.first->first);
    outer->operands[0] = air_operand(inner, 0);
    inner->operands[0] = count;
    unsigned flags = outer->flags;
    outer->flags = inner->flags;
    inner->flags = flags;
}

static bool may_be_reordered(struct jam *jam, const struct air_value *loop)
{
    const struct folds *folds = folds_find(jam->function, loop, jam->function);
    return folds && !folds->has_order && air_loop_is_straight(loop) && !air_loop_stores(loop);
}

void turn_windows(struct jam *jam)
{
    const air_values *users = air_find_users(jam->function);
    for (struct air_value *outer = air_first(&jam->kernel->body); outer && jam->positions[1];
         outer = air_following(outer, &jam->kernel->body)) {
        bool may_turn =
            outer->op == AIR_LOOP && air_loop_is_straight(outer) && !(outer->flags & AIR_IS_SEQ);
        struct air_value *inner = may_turn ? find_sole_loop(outer, users) : NULL;
        if (inner && may_be_reordered(jam, inner) && slides(jam, outer, inner) &&
            !slides(jam, inner, inner))
            interchange(outer, inner);
    }
}

static bool is_short(const struct air_value *loop)
{
    unsigned size = 0;
    AIR_EACH_VALUE(value, loop->body.first)
        size += value->op == AIR_LOOP ? MOST_VALUES : 1;
    return size <= MOST_VALUES;
}

/* Each power of two below the first factor has a loop that runs at most once. */
static air_values run_by_powers(struct jam *jam, const struct air_value *loop,
                                struct air_value *count, air_values state)
{
    struct air_builder *builder = &jam->builder;
    struct air_value *done = air_constant(jam->function, count->type, 0);
    for (unsigned factor = FIRST_FACTOR; factor > 0; factor /= 2) {
        struct air_value *left = air_binary(builder, AIR_SUB, count, done);
        state = jam_range(jam, loop, done,
                          air_binary_constant(builder, AIR_LSHR, left, __builtin_ctz(factor)),
                          factor, state);
        done = air_binary_constant(builder, AIR_AND, count, -(int64_t)factor);
    }
    return state;
}

bool write_window_loop(struct jam *jam, struct air_value *value)
{
    if (!(jam->variation[value->id] & IS_ENTERED) || !jam->positions[1] || !is_short(value) ||
        !slides(jam, value, value))
        return false;
    struct air_value *count = jam_copy_of(jam, air_operand(value, 0), 0);
    air_values state = jam_initial_state(jam, value);
    if (count->op != AIR_CONST || count->number > MOST_WHOLE_COUNT)
        state = run_by_powers(jam, value, count, state);
    else
        for (uint64_t i = 0; i < count->number; i++)
            state =
                jam_iteration(jam, value, air_constant(jam->function, count->type, i), state, NULL);
    jam_set_results(jam, value, state);
    return true;
}
