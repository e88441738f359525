/* Recognises `all = all && test` and `any = any || test` by what they do, since GCC spells them in
   many ways. The web is followed with the variable taken as false, and then as true. */
#include "codegen/analysis/regions.h"
#include "codegen/analysis/web.h"

/* A set of possible values. */
enum { MAY_BE_FALSE = 1, MAY_BE_TRUE = 2, EITHER = 3, NOT_A_TRUTH = 4 };

struct truths {
    const struct web *web;
    unsigned *possible; /* by id, for members */
};

bool is_truth_value(const struct air_value *value)
{
    bool is_widened = value->op == AIR_ZEXT && air_operand(value, 0)->type == AIR_I1;
    bool is_bit = value->op == AIR_UWRAP && value->number == 1;
    return value->type == AIR_I1 || is_widened || is_bit ||
           (value->op == AIR_CONST && value->number < 2);
}

static unsigned possible_values(const struct truths *supposed, const struct air_value *value)
{
    if (supposed->web->holds[value->id])
        return supposed->possible[value->id];
    if (value->op == AIR_CONST && value->number < 2)
        return value->number ? MAY_BE_TRUE : MAY_BE_FALSE;
    return is_truth_value(value) ? EITHER : NOT_A_TRUTH;
}

static unsigned negate(unsigned set)
{
    return (set & NOT_A_TRUTH) | (set & MAY_BE_FALSE) << 1 | (set & MAY_BE_TRUE) >> 1;
}

static unsigned conjoin(unsigned one, unsigned other)
{
    if (!one || !other)
        return 0;
    return ((one | other) & (NOT_A_TRUTH | MAY_BE_FALSE)) | (one & other & MAY_BE_TRUE);
}

static unsigned merge_values(const struct truths *supposed, const struct air_value *merge)
{
    unsigned set = 0;
    air_values sources = sources_of(supposed->web->analysis, merge);
    VECTOR_EACH(source, sources)
        set |= possible_values(supposed, *source);
    return set;
}

static unsigned member_values(const struct truths *supposed, const struct air_value *member)
{
    if (member->op == AIR_ARG || member->op == AIR_RESULT)
        return merge_values(supposed, member);
    unsigned sets[3] = {0};
    for (unsigned i = 0; i < member->operand_count; i++)
        sets[i] = possible_values(supposed, air_operand(member, i));
    bool tests_zero = member->operand_count == 2 && air_is_constant(air_operand(member, 1), 0);
    switch (member->op) {
    case AIR_SEXT:
    case AIR_ZEXT:
    case AIR_TRUNC:
    case AIR_UWRAP:
        return sets[0];
    case AIR_SWRAP:
        return member->number > 1 ? sets[0] : NOT_A_TRUTH;
    case AIR_NE:
    case AIR_EQ:
        return !tests_zero ? NOT_A_TRUTH : member->op == AIR_NE ? sets[0] : negate(sets[0]);
    case AIR_AND:
    case AIR_SMIN:
    case AIR_UMIN:
        return conjoin(sets[0], sets[1]);
    case AIR_OR:
    case AIR_SMAX:
    case AIR_UMAX:
        return negate(conjoin(negate(sets[0]), negate(sets[1])));
    case AIR_XOR:
        return member->type == AIR_I1 && sets[1] == MAY_BE_TRUE ? negate(sets[0]) : NOT_A_TRUTH;
    case AIR_SELECT:
        return (sets[0] & NOT_A_TRUTH) | (sets[0] & MAY_BE_TRUE ? sets[1] : 0) |
               (sets[0] & MAY_BE_FALSE ? sets[2] : 0);
    default:
        return NOT_A_TRUTH;
    }
}

/* What an iteration can leave in the variable when it starts with `start`. */
static unsigned outcomes(const struct web *web, unsigned start)
{
    struct air_function *function = web->analysis->function;
    struct truths supposed = {web, air_allocate(function, function->value_count, sizeof(unsigned))};
    supposed.possible[web->carried->id] = start;
    for (bool grew = true; grew;) {
        grew = false;
        for (unsigned i = 1; i < web->members.count; i++) {
            const struct air_value *member = web->members.items[i];
            unsigned *set = &supposed.possible[member->id],
                     found = member_values(&supposed, member);
            grew |= (found & ~*set) != 0;
            *set |= found;
        }
    }
    unsigned left = 0;
    air_values sources = sources_of(web->analysis, web->carried);
    for (unsigned i = 1; i < sources.count; i++)
        left |= possible_values(&supposed, sources.items[i]);
    return left;
}

enum reduction_kind web_logical_kind(const struct web *web)
{
    if (web->escape || air_type_is_float(web->carried->type))
        return REDUCE_KIND_COUNT;
    unsigned from_false = outcomes(web, MAY_BE_FALSE), from_true = outcomes(web, MAY_BE_TRUE);
    if ((from_false | from_true) & NOT_A_TRUTH)
        return REDUCE_KIND_COUNT;
    if (from_false == MAY_BE_FALSE)
        return REDUCE_AND;
    return from_true == MAY_BE_TRUE ? REDUCE_OR : REDUCE_KIND_COUNT;
}
