/* A routine needs SSA form and its accesses tied to regions. The rest is its callers' business. */
#include "codegen/analysis/routine.h"

#include "codegen/analysis/state.h"

static bool stays_outside(const struct air_value *value)
{
    return value->op == AIR_PARAM || value->op == AIR_PRIVATE ||
           (air_has(value, AIR_PLAN) && value->op != AIR_YIELD);
}

/* Moves the statements into a loop that runs once, whose carried value is the result. */
static struct air_value *enclose(struct air_function *function, struct air_value *yield)
{
    struct air_block *start = function->body.first;
    struct air_builder top = air_at_end(function, air_block_new(function, &function->body, NULL));
    AIR_EACH_VALUE(value, start)
        if (stays_outside(value))
            air_place(value, top.block, NULL);
    struct air_value *result = air_operand(yield, 0);
    struct air_value *unset = air_constant(function, result->type, 0);
    struct air_value *loop = air_loop(&top, air_constant(function, AIR_I64, 1), 1, &unset);
    struct air_builder inside = air_at_end(function, loop->body.first);
    air_jump(&inside, start, 0, NULL);
    while (function->body.first != top.block)
        air_block_move(function->body.first, &loop->body, NULL);

    inside.block = yield->block;
    air_place(yield, top.block, NULL);
    air_place(inside.block->last, top.block, NULL);
    air_add(&inside, AIR_NEXT, AIR_VOID, 1, &result);
    yield->operands[0] = air_loop_result(function, loop, 0);
    return loop;
}

static struct air_value *find_yield(const struct air_function *function)
{
    AIR_EACH_NESTED(value, &function->body)
        if (value->op == AIR_YIELD)
            return value;
    return NULL;
}

static bool check_access(struct analysis *analysis, const struct air_value *access)
{
    const struct air_value *region = air_operand(access, 0);
    if (access->op == AIR_RESERVE)
        return refuse(analysis, access->position, "'%s' has a variable length; give it a fixed one",
                      region->text);
    if (region->op == AIR_PRIVATE)
        return true;
    if (region->op != AIR_PARAM)
        return refuse(analysis, access->position,
                      "'%s' is reached through a pointer that it loads from memory; pass that "
                      "pointer as an argument",
                      access->text);
    return air_has(access, AIR_READS) || (region->flags & AIR_IS_WRITES) ||
           refuse(analysis, access->position, "it may write to '%s', which is declared 'const'",
                  region->text);
}

static bool is_access(const struct air_value *value)
{
    return value->operand_count > 1 && air_operand(value, 0)->type == AIR_PTR;
}

/* The directives of a routine's own loops mean nothing within one thread. */
static void tidy(struct analysis *analysis)
{
    AIR_EACH_NESTED(value, &analysis->function->body) {
        if (value->op == AIR_LOOP)
            value->flags = 0;
        else if (value->op == AIR_FORGET || value->op == AIR_MARK)
            air_remove(value);
        else if (is_access(value) && air_enclosing_loop(value))
            check_access(analysis, value);
    }
}

struct remark analyse_routine(struct air_function *function)
{
    struct analysis analysis = {.function = function};
    /* All of it will run on a device, so a division must stay behind its guards. */
    function->is_kernel = true;
    make_ssa(function);
    struct air_value *yield = find_yield(function);
    if (!yield)
        return (struct remark){0, "it never returns"};
    analysis.loop = enclose(function, yield);
    if (bind_regions(&analysis) && refuse_waits(&analysis))
        tidy(&analysis);
    function->is_kernel = false;
    return analysis.verdict.refusal.cause;
}
