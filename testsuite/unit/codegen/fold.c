/* Folding must never change a value: random expressions are built with it and without. */
#include "codegen/air/build.h"
#include "codegen/air/evaluate.h"
#include "testsuite/unit/unit.h"

enum { PARAMS = 2, VALUES = 14, TRIALS = 30000 };

struct twins {
    struct air_value *plain, *folded;
};

struct expression {
    struct air_builder builder;
    uint64_t seed;
    struct twins values[VALUES];
    unsigned count;
};

static unsigned pick(struct expression *expression, unsigned choices)
{
    expression->seed = expression->seed * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(expression->seed >> 33) % choices;
}

static uint64_t edge_value(struct expression *expression)
{
    static const int64_t edges[] = {0, 1, -1, 2, 4, -8, 255, 256, INT32_MAX, INT32_MIN, INT64_MIN};
    return (uint64_t)edges[pick(expression, sizeof edges / sizeof *edges)];
}

/* A recent value of the type, or else a constant. */
static struct twins operand(struct expression *expression, enum air_type type)
{
    for (unsigned i = expression->count; i-- > 0;)
        if (expression->values[i].plain->type == type && pick(expression, 5) < 2)
            return expression->values[i];
    struct air_value *constant =
        air_constant(expression->builder.function, type, edge_value(expression));
    return (struct twins){constant, constant};
}

struct form {
    enum air_op op;
    enum air_type result, operands[3]; /* ptr stands for the integer type of the moment */
};

static const struct form forms[] = {
    {AIR_ADD, AIR_PTR, {AIR_PTR, AIR_PTR}},  {AIR_SUB, AIR_PTR, {AIR_PTR, AIR_PTR}},
    {AIR_MUL, AIR_PTR, {AIR_PTR, AIR_PTR}},  {AIR_AND, AIR_PTR, {AIR_PTR, AIR_PTR}},
    {AIR_OR, AIR_PTR, {AIR_PTR, AIR_PTR}},   {AIR_XOR, AIR_PTR, {AIR_PTR, AIR_PTR}},
    {AIR_SDIV, AIR_PTR, {AIR_PTR, AIR_PTR}}, {AIR_LSHR, AIR_PTR, {AIR_PTR, AIR_PTR}},
    {AIR_AND, AIR_I1, {AIR_I1, AIR_I1}},     {AIR_OR, AIR_I1, {AIR_I1, AIR_I1}},
    {AIR_XOR, AIR_I1, {AIR_I1, AIR_I1}},     {AIR_EQ, AIR_I1, {AIR_PTR, AIR_PTR}},
    {AIR_NE, AIR_I1, {AIR_PTR, AIR_PTR}},    {AIR_SLT, AIR_I1, {AIR_PTR, AIR_PTR}},
    {AIR_ULE, AIR_I1, {AIR_PTR, AIR_PTR}},   {AIR_SELECT, AIR_PTR, {AIR_I1, AIR_PTR, AIR_PTR}},
    {AIR_ZEXT, AIR_PTR, {AIR_I1}},           {AIR_SELECT, AIR_I1, {AIR_I1, AIR_I1, AIR_I1}},
    {AIR_ZEXT, AIR_I64, {AIR_I32}},          {AIR_SEXT, AIR_I64, {AIR_I32}},
    {AIR_TRUNC, AIR_I32, {AIR_I64}},         {AIR_SWRAP, AIR_PTR, {AIR_PTR}},
    {AIR_UWRAP, AIR_PTR, {AIR_PTR}}};

static struct twins add_operation(struct expression *expression, enum air_type integer)
{
    struct air_builder *builder = &expression->builder;
    struct form form = forms[pick(expression, sizeof forms / sizeof *forms)];
    struct air_value *plain[3] = {0}, *folded[3] = {0};
    unsigned count = 0;
    for (; count < 3 && form.operands[count]; count++) {
        struct twins both =
            operand(expression, form.operands[count] == AIR_PTR ? integer : form.operands[count]);
        plain[count] = both.plain;
        folded[count] = both.folded;
    }
    enum air_type type = form.result == AIR_PTR ? integer : form.result;
    struct air_value *value = air_add(builder, form.op, type, count, plain);
    if (form.op != AIR_SWRAP && form.op != AIR_UWRAP)
        return (struct twins){value, air_compute(builder, form.op, type, 0, count, folded)};
    value->number = 1U << pick(expression, 5);
    return (struct twins){
        value, air_wrap(builder, form.op == AIR_SWRAP, (unsigned)value->number, folded[0])};
}

static uint64_t evaluate(const struct air_value *value, const uint64_t *params)
{
    uint64_t operands[3];
    bool overflowed = false;
    if (value->op == AIR_PARAM)
        return air_truncate(value->type, params[value->number]);
    for (unsigned i = 0; i < value->operand_count; i++)
        operands[i] = evaluate(air_operand(value, i), params);
    return air_evaluate(value, operands, &overflowed);
}

static bool folds_rightly(uint64_t seed)
{
    struct air_function *function = air_function_new("f");
    struct expression expression = {air_at_end(function, function->body.first), .seed = seed};
    enum air_type integer = seed % 2 ? AIR_I32 : AIR_I64;
    uint64_t params[PARAMS];
    bool is_right = true;
    for (; expression.count < PARAMS; expression.count++) {
        struct air_value *param =
            air_leaf(&expression.builder, AIR_PARAM, integer, expression.count);
        expression.values[expression.count] = (struct twins){param, param};
        params[expression.count] = edge_value(&expression) + pick(&expression, 3);
    }
    for (; expression.count < VALUES; expression.count++) {
        struct twins both = expression.values[expression.count] =
            add_operation(&expression, integer);
        is_right &= both.plain->type == both.folded->type &&
                    evaluate(both.plain, params) == evaluate(both.folded, params);
    }
    air_function_free(function);
    return is_right;
}

UNIT_TEST(folding_keeps_values)
{
    unsigned wrong = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++)
        wrong += !folds_rightly(seed);
    CU_ASSERT_EQUAL(wrong, 0);
}

UNIT_TEST(a_checked_overflow_is_left_for_the_plan)
{
    struct air_function *function = air_function_new("f");
    struct air_builder builder = air_at_end(function, function->body.first);
    struct air_value *large = air_constant(function, AIR_I64, INT64_MAX);
    struct air_value *operands[] = {large, large};
    CU_ASSERT_EQUAL(air_compute(&builder, AIR_ADD, AIR_I64, AIR_IS_CHECKED, 2, operands)->op,
                    AIR_ADD);
    CU_ASSERT(air_is_constant(air_compute(&builder, AIR_ADD, AIR_I64, 0, 2, operands), -2));
    air_function_free(function);
}
