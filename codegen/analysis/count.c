/* Works out how often a loop runs. The formula assumes that the counter moves toward its bound and
   does not wrap around. Where C does not promise that, the launch checks it, and where the launch
   cannot, the loop keeps its test. */
#include "codegen/analysis/count.h"

#include "codegen/analysis/progression.h"

#include <stdlib.h>

struct side {
    struct air_value *value;
    struct progression progression;
};

/* The loop goes on while `counter` stands in `relation` to `bound`, which may be a counter too. */
struct exit_test {
    struct air_value *loop, *branch, *leave;
    struct air_block *body;
    struct side counter, bound;
    enum air_op relation;   /* ne, or a less-than with the counter on the left if `rises` */
    struct air_value *step; /* by which the counter gains on the bound */
    bool rises, has_other_exits;
};

static bool fits(const struct exit_test *test)
{
    return test->counter.progression.fits && test->bound.progression.fits;
}

static bool is_signed(const struct exit_test *test)
{
    return test->relation == AIR_SLT || test->relation == AIR_SLE ||
           (test->relation == AIR_NE && fits(test));
}

static bool is_inclusive(const struct exit_test *test)
{
    return test->relation == AIR_SLE || test->relation == AIR_ULE;
}

static bool find_exit(struct exit_test *test)
{
    struct air_block *header = test->loop->body.first;
    test->branch = header->last;
    AIR_EACH_VALUE(value, header)
        if (value != test->branch && value->op != AIR_FORGET && !air_has(value, AIR_PURE))
            return false;
    if (test->branch->op != AIR_BRANCH)
        return false;
    unsigned leaving = test->branch->targets[1]->first->op == AIR_BREAK;
    test->leave = test->branch->targets[leaving]->first;
    test->body = test->branch->targets[!leaving];
    test->has_other_exits = air_loop_is_counted(test->loop);
    AIR_EACH_BLOCK(block, &test->loop->body) {
        test->has_other_exits |= block->last->op == AIR_BREAK && block->last != test->leave;
        for (unsigned i = 0; block != header && i < air_target_count(block); i++)
            test->has_other_exits |= block->last->targets[i] == test->leave->block;
    }
    return test->leave->op == AIR_BREAK;
}

static struct air_value *staying_condition(struct air_function *function,
                                           const struct exit_test *test)
{
    struct air_builder builder = air_before(function, test->branch);
    struct air_value *condition = air_operand(test->branch, 0);
    return test->body == test->branch->targets[1] ? air_not(&builder, condition) : condition;
}

static struct side side_of(struct air_function *function, struct air_value *loop,
                           struct air_value *value)
{
    return (struct side){value, value_progression(function, loop, value)};
}

static bool read_comparison(struct air_function *function, struct exit_test *test,
                            const struct air_value *stays)
{
    test->relation = stays->op;
    if (!air_has(stays, AIR_COMPARES) || stays->op == AIR_EQ)
        return false;
    test->rises = air_is_inside(air_operand(stays, 0), test->loop);
    test->counter = side_of(function, test->loop, air_operand(stays, !test->rises));
    test->bound = side_of(function, test->loop, air_operand(stays, test->rises));
    if (!test->counter.progression.step || !test->bound.progression.step)
        return false;
    struct air_builder builder = air_before(function, test->loop);
    test->step =
        air_binary(&builder, AIR_SUB, test->counter.progression.step, test->bound.progression.step);
    if (test->step->op != AIR_CONST)
        return test->relation != AIR_NE || !test->has_other_exits;
    if (test->relation == AIR_NE)
        test->rises = (int64_t)test->step->number > 0;
    return test->step->number != 0 && test->rises == ((int64_t)test->step->number > 0);
}

/* With other exits, the count can only stand in for a test that passes its values straight on. */
static bool can_drop_exit(const struct exit_test *test)
{
    for (unsigned i = 0; test->has_other_exits && i < test->leave->operand_count; i++)
        if (air_operand(test->leave, i) != air_loop_carried(test->loop, i))
            return false;
    return true;
}

/* Copies the header's arithmetic. Returns the copies, by id, for the caller to free. */
static struct air_value **copy_header(struct air_builder *builder, const struct air_value *loop,
                                      struct air_value *index, struct air_value *const *carried)
{
    struct air_value **copies = calloc(builder->function->value_count, sizeof(struct air_value *));
    if (!copies)
        abort();
    unsigned arguments = 0;
    AIR_EACH_VALUE(value, loop->body.first) {
        if (value->op == AIR_ARG)
            copies[value->id] = arguments++ && carried ? carried[arguments - 2] : index;
        else if (air_has(value, AIR_PURE))
            air_copy(builder, value, copies);
    }
    return copies;
}

struct air_value *header_value_after(struct air_builder *builder, struct air_value *loop,
                                     struct air_value *value, struct air_value *iterations)
{
    if (!air_is_inside(value, loop))
        return value;
    air_values carried = {0};
    for (unsigned i = 0; i + 1 < loop->operand_count; i++) {
        struct progression own = counter_progression(builder->function, loop, i);
        VECTOR_PUSH(builder->function, carried,
                    own.step ? counter_after(builder, loop, i, own, iterations)
                             : air_operand(loop, i + 1));
    }
    struct air_value **copies = copy_header(builder, loop, iterations, carried.items);
    value = copies[value->id];
    free(copies);
    return value;
}

/* One side of the test when `iterations` have run, extended to 64 bits. */
static struct air_value *side_after(struct air_builder *builder, const struct exit_test *test,
                                    const struct side *side, struct air_value *iterations)
{
    return air_resize(builder, AIR_I64, is_signed(test),
                      header_value_after(builder, test->loop, side->value, iterations));
}

static struct air_value *arithmetic(struct air_builder *builder, enum air_op op, unsigned flags,
                                    struct air_value *left, struct air_value *right)
{
    return air_compute(builder, op, AIR_I64, flags, 2, (struct air_value *[]){left, right});
}

struct formula {
    struct air_value *stride, *count;
};

static struct formula build_count(struct air_builder *builder, const struct exit_test *test)
{
    struct air_value *zero = air_constant(builder->function, AIR_I64, 0);
    struct air_value *one = air_constant(builder->function, AIR_I64, 1);
    struct air_value *first = side_after(builder, test, &test->counter, zero);
    struct air_value *bound = side_after(builder, test, &test->bound, zero);
    struct air_value *rises = test->relation == AIR_NE
                                  ? air_binary(builder, AIR_SLT, zero, test->step)
                                  : air_constant(builder->function, AIR_I1, test->rises);
    struct air_value *low = air_select(builder, rises, first, bound),
                     *high = air_select(builder, rises, bound, first);
    struct air_value *stride =
        air_select(builder, rises, test->step, air_binary(builder, AIR_SUB, zero, test->step));
    bool is_narrow = test->counter.value->type == AIR_I32;
    unsigned flags = is_narrow || fits(test) ? AIR_IS_FITS : 0;
    struct air_value *span = arithmetic(builder, AIR_SUB, flags, high, low);
    if (is_inclusive(test))
        span = arithmetic(builder, AIR_ADD, flags, span, one);
    if (is_narrow) {
        span = air_binary(builder, AIR_SMAX, span, zero);
    } else {
        enum air_op order = test->relation != AIR_NE ? test->relation : AIR_SLT;
        span = air_select(builder, air_binary(builder, order, low, high), span, zero);
    }
    struct air_value *padded =
        arithmetic(builder, AIR_ADD, AIR_IS_FITS, span, air_binary(builder, AIR_SUB, stride, one));
    /* Two 64-bit ends may lie 2^63 or more apart. A stride that is not constant gets a check. */
    enum air_op division = is_narrow || stride->op != AIR_CONST ? AIR_SDIV : AIR_UDIV;
    return (struct formula){stride, air_binary(builder, division, padded, stride)};
}

/* Whether the formula is right for every valid program. A step of 1 wraps around only past an
   inclusive bound that is its type's limit, and that test would never end the loop. */
static bool needs_no_check(const struct exit_test *test, const struct air_value *stride)
{
    const struct air_value *counter = test->counter.value;
    bool is_address = counter->op == AIR_BITCAST;
    /* With another way out, a counter may start beyond the bound of a !=, or step over it. */
    if (stride->op != AIR_CONST || (test->relation == AIR_NE && test->has_other_exits))
        return false;
    if (fits(test) && (is_signed(test) || is_address))
        return true;
    return counter->op == AIR_ARG && !air_is_inside(test->bound.value, test->loop) &&
           !test->counter.progression.is_narrow && stride->number == 1 &&
           test->relation != AIR_NE && !(is_inclusive(test) && test->has_other_exits);
}

/* The real counter must end where the formula says. */
static struct air_value *build_never_wraps(struct air_builder *builder,
                                           const struct exit_test *test, const struct side *side,
                                           struct air_value *count)
{
    struct air_value *zero = air_constant(builder->function, AIR_I64, 0);
    struct air_value *first = side_after(builder, test, side, zero),
                     *last = side_after(builder, test, side, count);
    struct air_value *gain =
        arithmetic(builder, AIR_MUL, AIR_IS_CHECKED, count, side->progression.step);
    struct air_value *holds = air_binary(builder, AIR_EQ, last,
                                         arithmetic(builder, AIR_ADD, AIR_IS_CHECKED, first, gain));
    if (is_signed(test))
        return holds;
    holds =
        air_binary(builder, AIR_AND, holds,
                   air_binary(builder, AIR_SLE, zero, air_binary(builder, AIR_OR, first, last)));
    /* Read as unsigned, a negative char or short lies far above the rest, with nothing between. */
    bool may_be_narrow = side->progression.is_narrow || side->value->op != AIR_ARG;
    if (side->value->type != AIR_I32 || !may_be_narrow)
        return holds;
    struct air_value *changed = air_binary(builder, AIR_XOR, first, last);
    return air_binary(builder, AIR_AND, holds,
                      air_binary_constant(builder, AIR_ULE, changed, INT32_MAX));
}

static struct air_value *build_check(struct air_builder *builder, const struct exit_test *test,
                                     struct formula formula)
{
    struct air_value *zero = air_constant(builder->function, AIR_I64, 0);
    struct air_value *holds = air_binary(
        builder, AIR_AND, build_never_wraps(builder, test, &test->counter, formula.count),
        air_binary(builder, AIR_SLT, zero, formula.stride));
    if (air_is_inside(test->bound.value, test->loop))
        holds = air_binary(builder, AIR_AND, holds,
                           build_never_wraps(builder, test, &test->bound, formula.count));
    if (test->relation != AIR_NE)
        return holds;
    struct air_value *meets =
        air_binary(builder, AIR_EQ, side_after(builder, test, &test->counter, formula.count),
                   side_after(builder, test, &test->bound, formula.count));
    return air_binary(builder, AIR_AND, holds, meets);
}

/* Moves what `value` needs out of the nest, unless some of that varies in it. */
static bool move_to_host(struct analysis *analysis, struct air_value *value)
{
    if (!is_variant(analysis, value))
        return true;
    if (!air_has(value, AIR_PURE) || air_has(value, AIR_PINNED))
        return false;
    for (unsigned i = 0; i < value->operand_count; i++)
        if (!move_to_host(analysis, air_operand(value, i)))
            return false;
    air_place(value, analysis->loop->block, analysis->loop);
    return true;
}

/* The test ran once more than the body, and what it computed then may be in use afterwards. */
static void repeat_header_after(struct air_function *function, const struct exit_test *test)
{
    struct air_value *loop = test->loop;
    air_values old = {0}, fresh = {0};
    for (unsigned i = 0; i < test->leave->operand_count; i++)
        VECTOR_PUSH(function, old, air_loop_result(function, loop, i));
    struct air_value *after = loop->next;
    while (after->op == AIR_RESULT)
        after = after->next;
    struct air_builder builder = air_before(function, after);
    VECTOR_EACH(result, old) {
        VECTOR_PUSH(function, fresh, air_add(&builder, AIR_RESULT, (*result)->type, 1, &loop));
        fresh.items[fresh.count - 1]->number = (*result)->number;
    }
    struct air_value **copies = copy_header(&builder, loop, air_operand(loop, 0), fresh.items);
    for (unsigned i = 0; i < old.count; i++) {
        struct air_value *passed = air_operand(test->leave, i);
        air_replace(old.items[i], air_is_inside(passed, loop) ? copies[passed->id] : passed);
    }
    free(copies);
}

static void replace_test(struct air_function *function, const struct exit_test *test,
                         struct air_value *count)
{
    test->loop->operands[0] = count;
    if (!test->has_other_exits) {
        repeat_header_after(function, test);
        air_block_remove(test->leave->block);
    }
    struct air_builder builder = air_before(function, test->branch);
    air_jump(&builder, test->body, 0, NULL);
    air_remove(test->branch);
}

/* A check that fails makes the launch sequential, which an inner loop that has a count is not
 * worth. */
static bool is_right(struct analysis *analysis, const struct exit_test *test,
                     struct formula formula)
{
    if (needs_no_check(test, formula.stride))
        return true;
    if (air_loop_is_counted(test->loop) && test->loop != analysis->loop)
        return false;
    struct air_builder builder = air_before(analysis->function, test->loop);
    struct air_value *holds = build_check(&builder, test, formula);
    if (!move_to_host(analysis, holds))
        return false;
    require(analysis, holds, "a counter wraps around, or does not move toward its bound");
    return true;
}

/* The count that a comparison leaves the loop with, or null. */
static struct air_value *count_by(struct analysis *analysis, struct exit_test *test,
                                  const struct air_value *stays)
{
    struct air_value *loop = test->loop;
    if (!read_comparison(analysis->function, test, stays))
        return NULL;
    struct air_builder builder = air_before(analysis->function, loop);
    struct formula formula = build_count(&builder, test);
    if (!is_right(analysis, test, formula))
        return NULL;
    bool is_narrow = test->counter.value->type == AIR_I32;
    struct air_value *count = formula.count;
    if (air_loop_is_counted(loop))
        count =
            air_binary(&builder, is_narrow && (loop->flags & AIR_IS_NARROW) ? AIR_SMIN : AIR_UMIN,
                       air_operand(loop, 0), count);
    if (!is_narrow && move_to_host(analysis, count)) {
        struct air_builder host = host_builder(analysis);
        require(analysis, air_binary_constant(&host, AIR_ULT, count, INT64_MAX),
                "it has too many iterations");
    }
    loop->flags |= is_narrow ? AIR_IS_NARROW : 0;
    return count;
}

bool count_loop(struct analysis *analysis, struct air_value *loop)
{
    struct air_function *function = analysis->function;
    struct exit_test test = {.loop = loop};
    if (!find_exit(&test) || !can_drop_exit(&test))
        return false;
    struct air_builder builder = air_before(function, loop);
    struct air_value *stays = staying_condition(function, &test), *count = NULL;
    if (air_is_inside(stays, loop))
        count = count_by(analysis, &test, stays);
    else if (air_loop_is_counted(loop))
        count =
            air_select(&builder, stays, air_operand(loop, 0), air_constant(function, AIR_I64, 0));
    if (count)
        replace_test(function, &test, count);
    return count;
}
