/* Checks the levels and reductions of an analysed loop. Each check returns what is wrong, or null.
 */
#include "codegen/tools/analysed.h"

#include "codegen/plan/plan.h"

static unsigned count_levels_around(const struct air_value *value)
{
    unsigned count = 0;
    while ((value = air_enclosing_loop(value)))
        count += (value->flags & AIR_IS_LEVEL) != 0;
    return count;
}

static const char *levels_fault(const struct air_function *function)
{
    unsigned loops = 0, bounds = 0;
    AIR_EACH_NESTED(value, &function->body) {
        if (value->op == AIR_LEVEL && value->number != bounds++)
            return "its `level` instructions are not numbered in order from 0";
        if (value->op != AIR_LOOP || !(value->flags & AIR_IS_LEVEL))
            continue;
        loops += value->number == loops;
        if (value->number != count_levels_around(value))
            return "its levels do not lie one in another, numbered from 0";
        if (air_operand(value, 0)->type != AIR_I64)
            return "the count of a level is not an i64";
    }
    if (loops > PLAN_MAX_LEVELS)
        return "it has too many levels";
    return loops == bounds ? NULL : "it needs one `level` instruction for each level";
}

static bool is_result_of(const struct air_value *value, const struct air_value *loop)
{
    return value->op == AIR_RESULT && air_operand(value, 0) == loop;
}

static const char *reduction_fault(const struct air_value *reduce, const struct air_value *loop)
{
    const struct air_value *kind = air_operand(reduce, 1);
    if (kind->op != AIR_CONST || kind->number >= REDUCE_KIND_COUNT)
        return "a reduction is of no known kind";
    bool needs_assigned = kind->number == REDUCE_LAST || reduce->operand_count > 2;
    if (!is_result_of(air_operand(reduce, 0), loop) ||
        reduce->operand_count != 2U + needs_assigned ||
        (needs_assigned && !is_result_of(air_operand(reduce, 2), loop)))
        return "a reduction does not name results of the outer loop";
    return NULL;
}

const char *analysed_form_fault(const struct air_function *function)
{
    const struct air_value *loop = air_outer_loop(function);
    if (function->is_kernel)
        return "this is a kernel already";
    if (function->body.first->next || !loop || !(loop->flags & AIR_IS_LEVEL))
        return "run the pass 'analyse' first";
    const char *fault = levels_fault(function);
    AIR_EACH_VALUE(value, function->body.first) {
        if (value->op == AIR_IMPORT)
            return "it calls a routine, which only the runtime can link";
        if (!fault && value->op == AIR_REDUCE)
            fault = reduction_fault(value, loop);
        else if (value->op == AIR_HOST)
            fault = value->text;
    }
    return fault;
}
