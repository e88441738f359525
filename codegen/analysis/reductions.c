/* Writes the classified scalars into the plan, as `reduce` instructions. */
#include "codegen/analysis/scalars.h"

/* Makes a NaN last until the end of its iteration, so that a device does not overlook it. */
static void keep_nans(struct air_function *function, const struct web *web)
{
    VECTOR_EACH(member, web->members) {
        if (!is_float_extreme(*member))
            continue;
        struct air_builder builder = air_before(function, *member);
        struct air_value *old = air_operand(*member, 1);
        (*member)->operands[0] = air_binary(&builder, AIR_OR, air_operand(*member, 0),
                                            air_binary(&builder, AIR_FNE, old, old));
    }
}

/* A leader that is not used afterwards still has to be merged. */
static struct air_value *add_yield(struct analysis *analysis, unsigned index)
{
    struct air_builder plan = plan_builder(analysis);
    struct air_value *result = air_loop_result(analysis->function, analysis->loop, index);
    struct air_value *yield = air_add(&plan, AIR_YIELD, AIR_VOID, 1, &result);
    yield->number = origin_of(analysis, index)->number;
    yield->text = name_of(analysis, index);
    return yield;
}

static void make_reduction(struct analysis *analysis, const struct scalar *scalar, unsigned index)
{
    struct air_function *function = analysis->function;
    struct air_value *reduce = scalar->yield ? scalar->yield : add_yield(analysis, index);
    if (scalar->is_truth) {
        struct air_builder host = host_builder(analysis);
        require(analysis,
                air_binary_constant(&host, AIR_ULE, air_operand(analysis->loop, index + 1), 1),
                air_format(function, "'%s' is used as a truth value but starts as neither 0 nor 1",
                           reduce->text));
    }
    reduce->op = AIR_REDUCE;
    reduce->flags = scalar->needs_flag && !is_always_assigned(analysis, index) ? AIR_IS_WATCHED : 0;
    reduce->operand_count = 1;
    air_append_operand(function, reduce, air_constant(function, AIR_I32, scalar->kind));
    if (scalar->needs_flag)
        air_append_operand(function, reduce, scalar->flag);
    air_place(reduce, reduce->block, reduce->block->last);
}

static void make_choice(struct analysis *analysis, const struct scalar *scalars,
                        const struct choice *choice)
{
    VECTOR_EACH(member, choice->members) {
        unsigned index = index_of(*member);
        if (scalars[index].is_flag)
            continue;
        make_reduction(analysis, &scalars[index], index);
        /* With its first value known, one member might be folded away and leave the others. */
        origin_of(analysis, index)->operand_count = 0;
    }
    if (reduction_restarts_at_nan(choice->kind))
        choice_keep_nans(choice);
}

void make_reductions(struct analysis *analysis, const struct scalar *scalars)
{
    unsigned count = analysis->loop->operand_count - 1;
    for (unsigned i = 0; i < count; i++) {
        if (scalars[i].choice.members.count) {
            make_choice(analysis, scalars, &scalars[i].choice);
        } else if (!scalars[i].is_flag && scalars[i].kind != REDUCE_COMPANION) {
            make_reduction(analysis, &scalars[i], i);
            if (reduction_restarts_at_nan(scalars[i].kind))
                keep_nans(analysis->function, &scalars[i].web);
        }
    }
    AIR_EACH_VALUE(yield, analysis->loop->block)
        if (yield->op == AIR_YIELD)
            yield->operand_count = 1;
}
