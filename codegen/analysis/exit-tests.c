/* Rewrites the test at the top of a loop as comparisons of integers, one to a branch, which is what
   count.c can count. */
#include "codegen/analysis/count.h"

#include "codegen/analysis/progression.h"

#include <math.h>

/* `a && b` becomes a branch on `a` that leads to a branch on `b`; likewise `a || b` that leaves. */
static bool split_branch(struct air_function *function, struct air_value *branch, unsigned leaving)
{
    struct air_value *test = air_operand(branch, 0), *leave = branch->targets[leaving]->first;
    if (test->op != (leaving ? AIR_AND : AIR_OR))
        return false;
    struct air_block *first = branch->block, *second = air_block_split(function, branch);
    struct air_builder way_out = air_at_end(function, air_block_new(function, first->body, first));
    air_add(&way_out, AIR_BREAK, AIR_VOID, leave->operand_count, leave->operands);
    struct air_builder builder = air_at_end(function, first);
    air_branch(&builder, air_operand(test, 0), leaving ? second : way_out.block,
               leaving ? way_out.block : second);
    branch->operands[0] = air_operand(test, 1);
    return true;
}

struct rewriting {
    struct analysis *analysis;
    struct air_value *loop, *test;
    struct air_builder before, inside;
};

static struct air_value *limited(struct air_builder *builder, enum air_op op,
                                 struct air_value *value, double limit)
{
    return air_binary(builder, op, value,
                      air_float_constant(builder->function, value->type, limit));
}

/* i < x is i < ceil(x), wherever the floating-point type holds every whole number. */
static struct air_value *with_whole_bound(struct rewriting *rewriting)
{
    struct air_value *test = rewriting->test;
    bool rises = air_is_inside(air_operand(test, 0), rewriting->loop);
    struct air_value *converted = air_operand(test, !rises), *bound = air_operand(test, rises);
    if ((converted->op != AIR_SITOF && converted->op != AIR_UITOF) ||
        air_is_inside(bound, rewriting->loop))
        return NULL;
    struct air_builder *before = &rewriting->before;
    struct air_value *counter = air_operand(converted, 0);
    bool is_exact = counter->type == AIR_I32 && bound->type == AIR_F64;
    bool is_signed = converted->op == AIR_SITOF || counter->type == AIR_I32;
    double limit = bound->type == AIR_F64 ? 0x1p53 : 0x1p24;
    if (!is_exact && rewriting->loop != rewriting->analysis->loop)
        return NULL;
    if (!is_exact)
        require(rewriting->analysis,
                limited(before, AIR_FLT, air_unary(before, AIR_FABS, bound), limit),
                "its floating-point bound is too large to be compared exactly; make it an integer");
    if (!is_signed)
        require(rewriting->analysis, air_not(before, limited(before, AIR_FLT, bound, 0)),
                "its bound is negative");
    /* A NaN becomes the end at which the test fails. */
    bound = limited(before, rises ? AIR_FMAX : AIR_FMIN, bound, rises ? -limit : limit);
    bound = limited(before, rises ? AIR_FMIN : AIR_FMAX, bound, rises ? limit : -limit);
    bool is_strict = test->op == AIR_FLT;
    bound = air_convert(before, AIR_FTOSI, AIR_I64,
                        air_unary(before, is_strict == rises ? AIR_CEIL : AIR_FLOOR, bound));
    counter = air_resize(&rewriting->inside, AIR_I64, converted->op == AIR_SITOF, counter);
    enum air_op op = is_signed ? (is_strict ? AIR_SLT : AIR_SLE) : (is_strict ? AIR_ULT : AIR_ULE);
    return air_binary(&rewriting->inside, op, rises ? counter : bound, rises ? bound : counter);
}

/* How many numbers from 0 up have a square below `bound`, an i64 of at most 2^62. */
static struct air_value *roots_below(struct air_builder *builder, struct air_value *bound)
{
    bound = air_binary_constant(builder, AIR_SMAX, bound, 0);
    struct air_value *root =
        air_unary(builder, AIR_SQRT, air_convert(builder, AIR_SITOF, AIR_F64, bound));
    root = air_convert(builder, AIR_FTOSI, AIR_I64, root);
    struct air_value *is_below =
        air_binary(builder, AIR_SLT, air_binary(builder, AIR_MUL, root, root), bound);
    return air_binary(builder, AIR_ADD, root, air_convert(builder, AIR_ZEXT, AIR_I64, is_below));
}

/* i * i < n holds while i rises from 0 or more to the root of n, provided that nothing wraps. */
static struct air_value *with_root_as_bound(struct rewriting *rewriting)
{
    struct air_value *test = rewriting->test, *loop = rewriting->loop;
    struct air_value *square = air_operand(test, 0), *bound = air_operand(test, 1);
    if (loop != rewriting->analysis->loop || square->op != AIR_MUL || air_is_inside(bound, loop) ||
        air_operand(square, 0) != air_operand(square, 1))
        return NULL;
    struct air_builder *before = &rewriting->before;
    struct air_value *counter = air_operand(square, 0);
    struct air_value *step = value_progression(before->function, loop, counter).step;
    if (!step)
        return NULL;
    bool is_signed = test->op == AIR_SLT || test->op == AIR_SLE;
    struct air_value *first = air_resize(
        before, AIR_I64, is_signed,
        header_value_after(before, loop, counter, air_constant(before->function, AIR_I64, 0)));
    bound = air_resize(before, AIR_I64, is_signed, bound);
    struct air_value *roots =
        roots_below(before, air_binary_constant(before, AIR_ADD, bound,
                                                test->op == AIR_SLE || test->op == AIR_ULE));
    int64_t largest =
        counter->type == AIR_I32 ? (int64_t)sqrt(is_signed ? INT32_MAX : UINT32_MAX) : INT32_MAX;
    struct air_value *checks[] = {
        air_binary_constant(before, is_signed ? AIR_SLE : AIR_ULE, bound, largest * largest),
        air_binary_constant(before, AIR_ULE, first, largest),
        air_binary_constant(before, AIR_ULE, step, largest),
        air_binary_constant(before, AIR_SLE, air_binary(before, AIR_ADD, roots, step),
                            largest + 1)};
    for (size_t i = 0; i < sizeof checks / sizeof(struct air_value *); i++)
        require(rewriting->analysis, checks[i],
                "its counter is negative, or the square of it may wrap around");
    return air_binary(&rewriting->inside, is_signed ? AIR_SLT : AIR_ULT, counter,
                      air_resize(before, counter->type, true, roots));
}

bool rewrite_exit_test(struct analysis *analysis, struct air_value *loop)
{
    struct air_function *function = analysis->function;
    struct air_value *branch = loop->body.first->last;
    if (branch->op != AIR_BRANCH)
        return false;
    unsigned leaving = branch->targets[1]->first->op == AIR_BREAK;
    if (branch->targets[leaving]->first->op != AIR_BREAK)
        return false;
    if (split_branch(function, branch, leaving))
        return true;
    struct air_value *test = air_operand(branch, 0), *rewritten = NULL;
    struct rewriting rewriting = {analysis, loop, test, air_before(function, loop),
                                  air_before(function, branch)};
    if (leaving && (test->op == AIR_FLT || test->op == AIR_FLE))
        rewritten = with_whole_bound(&rewriting);
    else if (leaving && air_has(test, AIR_COMPARES) && !air_has(test, AIR_COMMUTES))
        rewritten = with_root_as_bound(&rewriting);
    if (rewritten)
        branch->operands[0] = rewritten;
    return rewritten;
}

/* The variable that a carried floating-point value in the loop's test starts from, or null. */
static const struct air_value *float_counter(const struct air_value *loop)
{
    const struct air_value *branch = loop->body.first->last;
    const struct air_value *test = branch->op == AIR_BRANCH ? air_operand(branch, 0) : branch;
    for (unsigned side = 0; test != branch && side < test->operand_count; side++) {
        const struct air_value *compared = air_operand(test, side);
        compared = compared->op == AIR_FCONVERT ? air_operand(compared, 0) : compared;
        for (unsigned i = 1; air_type_is_float(compared->type) && i < loop->operand_count; i++)
            if (compared == air_loop_carried(loop, i - 1))
                return air_operand(loop, i);
    }
    return NULL;
}

bool refuse_uncounted(struct analysis *analysis)
{
    const struct air_value *counter = float_counter(analysis->loop);
    if (counter && counter->text)
        return refuse(analysis, analysis->loop->position,
                      "its number of iterations depends on how the floating-point '%s' is rounded "
                      "at each step; count with an integer, and compute '%s' from that",
                      counter->text, counter->text);
    return refuse(analysis, analysis->loop->position,
                  "its number of iterations is not known when it starts; compare a counter that "
                  "has a fixed step with a bound that the loop does not change");
}
