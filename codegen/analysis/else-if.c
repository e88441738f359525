/* Without branches, the `else` is a select on one test around a select on the other. */
#include "codegen/analysis/else-if.h"

#include "codegen/passes/arguments.h"

static bool is_carried(const struct analysis *analysis, const struct air_value *value)
{
    return value->op == AIR_ARG && value->block == analysis->loop->body.first &&
           argument_index(value) > 0;
}

/* Finds the strict test under which `value` is anything but `kept`, and gives its operands. */
static bool changes_only_if(const struct air_value *value, struct air_value *kept, enum air_op less,
                            struct air_value *operands[2])
{
    if (value->op == AIR_SELECT) {
        const struct air_value *test = air_operand(value, 0);
        for (unsigned i = 0; test->op == less && i < 2; i++)
            operands[i] = air_operand(test, i);
        return test->op == less && air_operand(value, 2) == kept;
    }
    bool is_maximum = value->op == (less == AIR_ULT ? AIR_UMAX : AIR_SMAX);
    if (!is_maximum && value->op != (less == AIR_ULT ? AIR_UMIN : AIR_SMIN))
        return false;
    unsigned other = air_operand(value, 0) == kept;
    operands[!is_maximum] = kept;
    operands[is_maximum] = air_operand(value, other);
    return air_operand(value, !other) == kept;
}

/* The negation of a test on integers is folded into it, which swaps a select's choices. */
static bool is_negated(const struct air_value *select)
{
    return air_operand(select, 0)->op == AIR_SLE || air_operand(select, 0)->op == AIR_ULE;
}

static struct air_value *else_choice(const struct air_value *select)
{
    return air_operand(select, 2 - is_negated(select));
}

/* The bracket that lets `select` always take its `else`; it has no ends if there is none. */
static struct bracket find_bracket(const struct analysis *analysis, const struct air_value *select)
{
    const struct air_value *test = air_operand(select, 0);
    bool swaps = is_negated(select);
    enum air_op less = !swaps ? test->op : test->op == AIR_SLE ? AIR_SLT : AIR_ULT;
    struct air_value *other[2];
    if ((less != AIR_FLT && less != AIR_SLT && less != AIR_ULT) ||
        !changes_only_if(else_choice(select), air_operand(select, 1 + swaps), less, other))
        return (struct bracket){0};
    struct air_value *left = air_operand(test, swaps), *right = air_operand(test, !swaps);
    if (left == other[1] && is_carried(analysis, right) && is_carried(analysis, other[0]))
        return (struct bracket){right, other[0], less};
    if (right == other[0] && is_carried(analysis, left) && is_carried(analysis, other[1]))
        return (struct bracket){other[1], left, less};
    return (struct bracket){0};
}

static void require_order(struct analysis *analysis, struct bracket bracket)
{
    struct air_builder host = host_builder(analysis);
    enum air_op op = bracket.less == AIR_FLT   ? AIR_FLE
                     : bracket.less == AIR_SLT ? AIR_SLE
                                               : AIR_ULE;
    require(analysis,
            air_binary(&host, op, air_operand(analysis->loop, argument_index(bracket.low)),
                       air_operand(analysis->loop, argument_index(bracket.high))),
            "its minimum does not start at or below its maximum, so the 'else' between them "
            "matters; remove that 'else'");
}

brackets drop_needless_elses(struct analysis *analysis)
{
    brackets found = {0};
    AIR_EACH_NESTED(value, &analysis->loop->body) {
        if (value->op != AIR_SELECT)
            continue;
        struct bracket bracket = find_bracket(analysis, value);
        if (!bracket.low)
            continue;
        require_order(analysis, bracket);
        air_replace(value, else_choice(value));
        VECTOR_PUSH(analysis->function, found, bracket);
    }
    return found;
}

bool bracket_only_widens(const struct bracket *bracket, enum reduction_kind low,
                         enum reduction_kind high)
{
    if (bracket->less == AIR_ULT)
        return (low == REDUCE_UMIN || low == REDUCE_BELOW) &&
               (high == REDUCE_UMAX || high == REDUCE_ABOVE);
    return (low == REDUCE_SMIN || low == REDUCE_LESS) &&
           (high == REDUCE_SMAX || high == REDUCE_GREATER);
}
