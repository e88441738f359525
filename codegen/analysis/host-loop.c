/* Fits a host loop to the steps that were made for marked ones. It becomes the body of an outer
   loop of one iteration, so it may carry anything and leave as it likes, as any inner loop may. */
#include "codegen/analysis/state.h"

#include "codegen/analysis/regions.h"
#include "codegen/passes/passes.h"

static bool describes_slots(const struct air_value *value)
{
    return value->op == AIR_PARAM || value->op == AIR_PRIVATE || value->op == AIR_EXTENT ||
           value->op == AIR_ALIAS;
}

static void wrap_in_loop(struct analysis *analysis)
{
    struct air_function *function = analysis->function;
    struct air_block *first = function->body.first;
    struct air_builder top = air_at_end(function, air_block_new(function, &function->body, NULL));
    AIR_EACH_VALUE(value, first)
        if (describes_slots(value))
            air_place(value, top.block, NULL);
    struct air_value *loop = air_loop(&top, air_constant(function, AIR_I64, 1), 0, NULL);
    air_add(&top, AIR_RETURN, AIR_VOID, 0, NULL);
    struct air_builder start = air_at_end(function, loop->body.first);
    air_jump(&start, first, 0, NULL);
    AIR_EACH_BLOCK(block, &function->body) {
        if (block == top.block)
            break;
        air_block_move(block, &loop->body, NULL);
        if (block->last->op == AIR_RETURN)
            block->last->op = AIR_NEXT;
    }
    loop->flags = AIR_IS_PARALLEL;
    analysis->loop = loop;
}

/* Nothing here shows what becomes of a loaded value, so every load must count as needed. */
static void prepare_instructions(struct air_function *function)
{
    AIR_EACH_NESTED(value, &function->body)
        if (value->op == AIR_LOAD)
            value->flags |= AIR_IS_WATCHED;
        else if (value->op == AIR_HOST || value->op == AIR_RESERVE)
            air_remove(value);
}

/* What is stored in shared memory does not matter, and computing it is most of the code. */
static void drop_stored_values(struct air_function *function)
{
    bool has_privates = false;
    AIR_EACH_NESTED(value, &function->body)
        has_privates |= value->op == AIR_PRIVATE;
    AIR_EACH_NESTED(store, &function->body)
        if (store->op == AIR_STORE && !(has_privates && may_ever_be_private(air_operand(store, 0))))
            store->operands[2] = air_constant(function, air_operand(store, 2)->type, 0);
}

bool wrap_host_loop(struct analysis *analysis)
{
    prepare_instructions(analysis->function);
    make_ssa(analysis->function);
    drop_stored_values(analysis->function);
    wrap_in_loop(analysis);
    pass_simplify(analysis->function);
    return true;
}

bool strip_host_loop(struct analysis *analysis)
{
    AIR_EACH_NESTED(value, &analysis->function->body) {
        bool is_placed = air_is_access(value) && air_operand(value, 1)->op == AIR_AT;
        if (value->op == AIR_LOAD && !is_placed)
            value->flags &= ~(unsigned)AIR_IS_WATCHED;
        else if ((value->op == AIR_STORE && !is_placed) || value->op == AIR_ASSERT)
            air_remove(value);
    }
    analysis->loop->flags = 0;
    return true;
}
