/* A division or a square root has a slow path, and a GPU's compiler moves no load across its
   branch. A thread would then wait for memory twice, so read-only loads move up here. */
#include "codegen/air/vector.h"
#include "codegen/schedule/steps.h"

/* Each one holds a register for longer. */
enum { MOST_MOVED = 8, DEEPEST_OFFSET = 8 };

static bool may_branch(const struct air_value *value)
{
    return value->op == AIR_FDIV || value->op == AIR_SQRT || value->op == AIR_MATH;
}

/* `is_late` holds, by id, the values that still stand after the place in hand. */
static bool can_move(const bool *is_late, const struct air_value *value, unsigned depth)
{
    if (depth > DEEPEST_OFFSET)
        return false;
    for (unsigned i = 0; i < value->operand_count; i++) {
        const struct air_value *operand = air_operand(value, i);
        bool is_cheap = air_has(operand, AIR_PURE) && !air_has(operand, AIR_PINNED | AIR_TRAPS) &&
                        !air_type_is_float(operand->type);
        if (is_late[operand->id] && !(is_cheap && can_move(is_late, operand, depth + 1)))
            return false;
    }
    return true;
}

static void move_up(bool *is_late, struct air_value *value, struct air_value *place)
{
    for (unsigned i = 0; i < value->operand_count; i++)
        if (is_late[air_operand(value, i)->id])
            move_up(is_late, air_operand(value, i), place);
    air_place(value, place->block, place);
    is_late[value->id] = false;
}

static void move_in_block(bool *is_late, const struct air_block *block)
{
    struct air_value *place = NULL;
    unsigned moved = 0;
    AIR_EACH_VALUE(value, block) {
        place = value->op == AIR_LOOP ? NULL : !place && may_branch(value) ? value : place;
        is_late[value->id] = place;
        if (place && value->op == AIR_LOAD && (value->flags & AIR_IS_READONLY) &&
            moved < MOST_MOVED && can_move(is_late, value, 0)) {
            move_up(is_late, value, place);
            moved++;
        }
    }
    AIR_EACH_VALUE(value, block)
        is_late[value->id] = false;
}

void step_load_early(struct air_function *function)
{
    bool *is_late = air_allocate(function, function->value_count, sizeof(bool));
    air_blocks blocks = {0};
    AIR_EACH_NESTED(value, &function->body)
        if (value == value->block->first)
            VECTOR_PUSH(function, blocks, value->block);
    VECTOR_EACH(block, blocks)
        move_in_block(is_late, *block);
}
