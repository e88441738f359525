/* GCC turns a[c ? x : y] into a choice between x * 4 and y * 4. Taking the factor out again shows
   the subscript, and that the access is aligned. */
#include "codegen/air/fold.h"

enum { DEEPEST = 4 };

/* How many factors of 2 the value is written with. */
static unsigned twos_in(const struct air_value *value, unsigned depth)
{
    if (value->op == AIR_CONST)
        return value->number ? (unsigned)__builtin_ctzll(value->number) : 64;
    if (value->op == AIR_MUL && air_operand(value, 1)->op == AIR_CONST)
        return twos_in(air_operand(value, 1), depth);
    if (depth > DEEPEST || (value->op != AIR_ADD && value->op != AIR_SUB))
        return 0;
    unsigned left = twos_in(air_operand(value, 0), depth + 1);
    unsigned right = twos_in(air_operand(value, 1), depth + 1);
    return left < right ? left : right;
}

static struct air_value *halved(struct air_builder *builder, struct air_value *value,
                                unsigned times)
{
    if (value->op == AIR_CONST)
        return air_binary_constant(builder, AIR_ASHR, value, times);
    struct air_value *left = air_operand(value, 0);
    return air_binary(builder, value->op,
                      value->op == AIR_MUL ? left : halved(builder, left, times),
                      halved(builder, air_operand(value, 1), times));
}

struct air_value *air_factor_select(struct air_builder *builder, const struct air_value *select)
{
    struct air_value *if_true = air_operand(select, 1), *if_false = air_operand(select, 2);
    unsigned one = twos_in(if_true, 0), other = twos_in(if_false, 0);
    unsigned twos = one < other ? one : other;
    if (twos == 0 || twos > 16 || ((if_true->flags | if_false->flags) & AIR_IS_CHECKED) ||
        (if_true->op == AIR_CONST && if_false->op == AIR_CONST))
        return NULL;
    struct air_value *plain =
        air_select(builder, air_operand(select, 0), halved(builder, if_true, twos),
                   halved(builder, if_false, twos));
    return air_binary_constant(builder, AIR_MUL, plain, INT64_C(1) << twos);
}
