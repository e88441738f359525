#include "codegen/analysis/freedom.h"

#include "codegen/air/evaluate.h"
#include "codegen/math/functions.h"

enum { DEEPEST_FREEDOM = 10 };

static bool may_be_taken_apart(const struct air_value *value)
{
    return value->op == AIR_FNEG ? may_be_taken_apart(air_operand(value, 0))
                                 : value->flags & AIR_IS_FAST_MATH;
}

/* A product stays whole unless it shares a factor with the other term. A host loop is optimised
   together with the code before it, so a parameter may be a sum whose terms cancel. */
static bool may_regroup_term(const struct analysis *analysis, const struct air_value *term,
                             const struct air_value *other)
{
    if (term->op == AIR_FMUL)
        return may_be_taken_apart(other) || air_operand(term, 0) == other ||
               air_operand(term, 1) == other;
    return term->op == AIR_PARAM ? analysis->is_host_loop && other->op != AIR_CONST
                                 : may_be_taken_apart(term);
}

static bool is_two(const struct air_value *value)
{
    return air_is_constant(value, air_from_double(value->type, 2));
}

/* It may multiply by a reciprocal, refine a rough root, or take a power by way of a logarithm. */
static bool has_shortcut(const struct air_value *value)
{
    return value->op == AIR_FDIV || (value->op == AIR_SQRT && value->type == AIR_F32) ||
           (value->op == AIR_MATH && value->number == MATH_pow && !is_two(air_operand(value, 0)));
}

bool may_be_regrouped(const struct analysis *analysis, const struct air_value *value)
{
    if (!(value->flags & AIR_IS_FAST_MATH) ||
        (value->op == AIR_MATH && value->number == MATH_round))
        return false;
    for (unsigned i = 0; i < value->operand_count; i++)
        if (air_is_float_sum(value)
                ? may_regroup_term(analysis, air_operand(value, i), air_operand(value, !i))
                : may_be_taken_apart(air_operand(value, i)))
            return true;
    return has_shortcut(value);
}

struct fusion find_fusion(const struct air_value *sum, unsigned side)
{
    if (!air_is_float_sum(sum) || !(sum->flags & AIR_IS_ROUGH))
        return (struct fusion){0};
    const struct air_value *term = air_operand(sum, side);
    bool is_negated = term->op == AIR_FNEG;
    term = is_negated ? air_operand(term, 0) : term;
    return (struct fusion){term->op == AIR_FMUL ? term : NULL, is_negated};
}

static bool has_freedom(const struct analysis *analysis, const struct air_value *value,
                        unsigned depth)
{
    if (!air_type_is_float(value->type) || !air_has(value, AIR_PURE) ||
        air_has(value, AIR_PINNED) || depth == DEEPEST_FREEDOM)
        return false;
    if (may_be_regrouped(analysis, value) || find_fusion(value, 0).product ||
        find_fusion(value, 1).product)
        return true;
    for (unsigned i = 0; i < value->operand_count; i++)
        if (has_freedom(analysis, air_operand(value, i), depth + 1))
            return true;
    return false;
}

bool rounds_freely(const struct analysis *analysis, const struct air_value *value)
{
    return has_freedom(analysis, value, 0);
}
