/* What the outer loop still carries, once counters are gone, must be a reduction or a variable
   whose last value is wanted. Anything else is a dependence between iterations. */
#include "codegen/analysis/web.h"

#include "codegen/passes/arguments.h"
#include "codegen/passes/passes.h"

struct scalar {
    struct air_value *yield; /* null if the variable is not used after the loop */
    enum reduction_kind kind;
    bool is_flag;  /* only tells whether another one was assigned */
    bool is_truth; /* must start as 0 or 1 */
    struct web web;
    struct air_value *culprit;
};

static const char *name_of(const struct analysis *analysis, unsigned index)
{
    const struct air_value *initial = air_operand(analysis->loop, index + 1);
    if (initial->op != AIR_PARAM && initial->operand_count)
        initial = air_operand(initial, 0);
    return initial->text ? initial->text : "a temporary";
}

static bool uses_result(const struct air_value *value, const struct air_value *loop)
{
    for (unsigned i = 0; i < value->operand_count; i++)
        if (air_operand(value, i)->op == AIR_RESULT &&
            air_operand(air_operand(value, i), 0) == loop)
            return true;
    return false;
}

/* Finds each carried value's `yield`. Fails if anything else uses the loop's results. */
static bool match_yields(struct analysis *analysis, struct scalar *scalars)
{
    for (struct air_value *value = analysis->loop->next; value; value = value->next) {
        if (value->op == AIR_RESULT || !uses_result(value, analysis->loop))
            continue;
        const struct air_value *result = air_operand(value, 0);
        const struct air_value *flag = air_operand(value, value->operand_count - 1);
        if (value->op != AIR_YIELD || result->op != AIR_RESULT || flag->op != AIR_RESULT ||
            scalars[result->number].yield)
            return refuse(analysis, analysis->loop->position,
                          "its test has side effects, which is not handled yet");
        scalars[result->number].yield = value;
        scalars[flag->number].is_flag = flag != result;
    }
    return true;
}

static void classify(struct analysis *analysis, struct scalar *scalar, unsigned index)
{
    scalar->kind = REDUCE_LAST;
    if (scalar->is_flag || (scalar->yield && scalar->yield->operand_count == 2))
        return;
    scalar->web = web_find(analysis, index);
    scalar->kind = web_arithmetic_kind(&scalar->web, &scalar->culprit);
    if (scalar->kind == REDUCE_KIND_COUNT) {
        scalar->kind = web_logical_kind(&scalar->web);
        scalar->is_truth = true;
    }
    if (!scalar->yield)
        scalar->kind = REDUCE_KIND_COUNT;
}

/* A variable set through a pointer has no flag. If each iteration sets it, one is easily made. */
static void add_missing_flags(struct analysis *analysis)
{
    struct air_function *function = analysis->function;
    struct air_value *loop = analysis->loop;
    const air_values *users = air_find_users(function);
    air_values endings = loop_endings(function, loop);
    AIR_EACH_VALUE(yield, loop->block) {
        if (yield->op != AIR_YIELD || yield->operand_count != 1)
            continue;
        const struct air_value *result = air_operand(yield, 0);
        if (result->op != AIR_RESULT ||
            users[air_loop_carried(loop, (unsigned)result->number)->id].count)
            continue;
        air_append_operand(function, loop, air_constant(function, AIR_I32, 0));
        air_add_argument(function, loop->body.first, AIR_I32);
        VECTOR_EACH(ending, endings)
            air_append_operand(function, *ending, air_constant(function, AIR_I32, 1));
        air_append_operand(function, yield,
                           air_loop_result(function, loop, loop->operand_count - 2));
    }
}

/* Returns null after a refusal. */
static struct scalar *classify_all(struct analysis *analysis)
{
    struct air_function *function = analysis->function;
    add_missing_flags(analysis);
    unsigned count = analysis->loop->operand_count - 1;
    struct scalar *scalars = air_allocate(function, count, sizeof *scalars);
    analysis->flow = air_find_flow(function, function);
    analysis->users = air_find_users(function);
    if (!match_yields(analysis, scalars))
        return NULL;
    for (unsigned i = 0; i < count; i++)
        classify(analysis, &scalars[i], i);
    return scalars;
}

/* `all = all && a[i]` branches on the variable, and shows its shape only without the branch. */
static bool is_hidden_by_branch(const struct analysis *analysis, const struct scalar *scalars)
{
    for (unsigned i = 0; i + 1 < analysis->loop->operand_count; i++)
        if (scalars[i].web.escape && scalars[i].web.escape->op == AIR_BRANCH)
            return true;
    return false;
}

static air_position position_of_write(const struct web *web)
{
    const struct air_value *outcome = web_outcome(web);
    return outcome->position ? outcome->position : web->analysis->loop->position;
}

static bool refuse_dependences(struct analysis *analysis, const struct scalar *scalars)
{
    struct air_function *function = analysis->function;
    const char *names = NULL;
    for (unsigned i = 0; i + 1 < analysis->loop->operand_count; i++) {
        if (scalars[i].kind != REDUCE_KIND_COUNT)
            continue;
        const char *name = name_of(analysis, i);
        struct remark *notes = analysis->verdict.refusal.notes;
        if (!names && scalars[i].culprit) {
            notes[0] = (struct remark){position_of_write(&scalars[i].web),
                                       air_format(function, "one iteration sets '%s' here", name)};
            notes[1] =
                (struct remark){scalars[i].culprit->position, "and the next one uses it here"};
        }
        names = air_format(function, "%s%s'%s'", names ? names : "", names ? " and " : "", name);
    }
    return !names || refuse(analysis, analysis->loop->position,
                            "each iteration needs %s from the one before; compute that from the "
                            "counter instead",
                            names);
}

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

static void make_reduction(struct analysis *analysis, const struct scalar *scalar, unsigned index)
{
    struct air_function *function = analysis->function;
    struct air_value *yield = scalar->yield;
    if (scalar->kind >= REDUCE_NOT_LESS)
        keep_nans(function, &scalar->web);
    if (scalar->is_truth) {
        struct air_builder host = host_builder(analysis);
        require(analysis,
                air_binary_constant(&host, AIR_ULE, air_operand(analysis->loop, index + 1), 1),
                air_format(function, "'%s' is used as a truth value but starts as neither 0 nor 1",
                           yield->text));
    }
    air_append_operand(function, yield, air_operand(yield, yield->operand_count - 1));
    yield->operands[1] = air_constant(function, AIR_I32, scalar->kind);
    yield->op = AIR_REDUCE;
}

bool classify_scalars(struct analysis *analysis)
{
    struct scalar *scalars = classify_all(analysis);
    if (scalars && is_hidden_by_branch(analysis, scalars) && pass_speculate(analysis->function)) {
        pass_simplify(analysis->function);
        scalars = classify_all(analysis);
    }
    if (!scalars || !refuse_dependences(analysis, scalars))
        return false;
    for (unsigned i = 0; i + 1 < analysis->loop->operand_count; i++)
        if (!scalars[i].is_flag)
            make_reduction(analysis, &scalars[i], i);
    AIR_EACH_VALUE(yield, analysis->loop->block)
        if (yield->op == AIR_YIELD)
            yield->operand_count = 1;
    return true;
}
