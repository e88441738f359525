#include "codegen/analysis/retries.h"

#include "codegen/air/atomic.h"
#include "codegen/analysis/regions.h"
#include "codegen/passes/arguments.h"
#include "codegen/schedule/loops.h"

/* The value that has the same bits in memory as `value`, as far as `access` reaches. */
static struct air_value *origin_of(struct air_value *value, const struct air_value *access)
{
    while (value->op == AIR_BITCAST || ((value->op == AIR_SWRAP || value->op == AIR_UWRAP) &&
                                        value->number >= 8 * access->number))
        value = air_operand(value, 0);
    return value;
}

static struct air_value *guess_of(const struct air_value *exchange)
{
    return origin_of(air_atomic_change(exchange).expected, exchange);
}

static bool reads_same_place(const struct air_value *value, const struct air_value *exchange)
{
    return (value->op == AIR_LOAD || air_is_atomic_of(value, ATOMIC_LOAD) || value == exchange) &&
           value->number == exchange->number && air_operand(value, 0) == air_operand(exchange, 0) &&
           air_operand(value, 1) == air_operand(exchange, 1);
}

/* Whether all that is done with a load is to see whether the exchange is worth trying. */
static bool is_only_compared(const struct analysis *analysis, const struct air_value *load,
                             const struct air_value *exchange)
{
    VECTOR_EACH(user, analysis->users[load->id])
        if (((*user)->op != AIR_EQ && (*user)->op != AIR_NE) ||
            air_operand(*user, air_operand(*user, 0) == load) != guess_of(exchange))
            return false;
    return air_dominates(analysis->flow, load->block, exchange->block);
}

static bool is_guess_for(const struct analysis *analysis, const struct air_value *load,
                         const struct air_value *exchange)
{
    const struct air_value *guess = guess_of(exchange);
    air_values sources = guess->op == AIR_ARG ? sources_of(analysis, guess) : (air_values){0};
    VECTOR_EACH(source, sources)
        if (origin_of(*source, exchange) == load)
            return true;
    return guess == load || is_only_compared(analysis, load, exchange);
}

void adopt_guesses(struct analysis *analysis)
{
    struct air_function *function = analysis->function;
    analysis->flow = air_find_flow(function, function);
    analysis->users = air_find_users(function);
    air_values exchanges = {0};
    AIR_EACH_NESTED(value, &analysis->loop->body)
        if (air_is_atomic_of(value, ATOMIC_COMPARE))
            VECTOR_PUSH(function, exchanges, value);
    VECTOR_EACH(exchange, exchanges)
        AIR_EACH_NESTED(load, &analysis->loop->body) {
            if (load->op != AIR_LOAD || !reads_same_place(load, *exchange) ||
                !is_guess_for(analysis, load, *exchange))
                continue;
            struct air_builder builder = air_before(function, load);
            struct atomic_change change = {ATOMIC_LOAD,
                                           .operand = air_constant(function, (*exchange)->type, 0)};
            air_replace(load, air_convert(&builder, AIR_BITCAST, load->type,
                                          air_atomic_like(&builder, load, change)));
            load->flags |= AIR_IS_ATOMIC;
        }
}

/* Whether `value` is what this iteration of the loop found where the exchange acts. */
static bool is_observed(const struct air_value *value, const struct air_value *exchange)
{
    return reads_same_place(value, exchange) && air_is_inside(value, air_enclosing_loop(exchange));
}

static bool has_fresh_guess(const struct analysis *analysis, const struct air_value *exchange)
{
    const struct air_value *guess = guess_of(exchange), *loop = air_enclosing_loop(exchange);
    if (guess->op != AIR_ARG || guess->block != loop->body.first || guess == air_loop_index(loop))
        return is_observed(guess, exchange);
    air_values endings = loop_endings(analysis->function, loop);
    VECTOR_EACH(ending, endings)
        if ((*ending)->op == AIR_NEXT &&
            !is_observed(origin_of(air_operand(*ending, argument_index(guess) - 1), exchange),
                         exchange))
            return false;
    return true;
}

/* Whether the exchange has failed if `test` is `holds`. */
static bool implies_failure(const struct air_value *test, bool holds,
                            const struct air_value *exchange)
{
    if (test->operand_count != 2)
        return false;
    struct air_value *left = air_operand(test, 0), *right = air_operand(test, 1);
    if (test->op == AIR_XOR && right->op == AIR_CONST)
        return implies_failure(left, holds != right->number, exchange);
    if (test->op == (holds ? AIR_AND : AIR_OR))
        return implies_failure(left, holds, exchange) || implies_failure(right, holds, exchange);
    left = origin_of(left, exchange);
    right = origin_of(right, exchange);
    return test->op == (holds ? AIR_NE : AIR_EQ) && (left == exchange || right == exchange) &&
           (left == guess_of(exchange) || right == guess_of(exchange));
}

static bool follows_failure(const struct analysis *analysis, const struct air_block *block,
                            const struct air_value *exchange)
{
    for (; block != block->body->first; block = analysis->flow[block->id].dominator) {
        air_blocks sources = analysis->flow[block->id].predecessors;
        const struct air_value *branch = sources.items[0]->last;
        if (sources.count == 1 && branch->op == AIR_BRANCH &&
            implies_failure(air_operand(branch, 0), branch->targets[0] == block, exchange))
            return true;
    }
    return false;
}

static bool is_retried(const struct analysis *analysis, const struct air_value *exchange)
{
    AIR_EACH_BLOCK(block, exchange->block->body)
        if (block->last->op == AIR_NEXT && !follows_failure(analysis, block, exchange))
            return false;
    return has_fresh_guess(analysis, exchange);
}

struct air_value *retried_by(const struct analysis *analysis, const struct air_value *loop)
{
    AIR_EACH_BLOCK(block, &loop->body)
        AIR_EACH_VALUE(value, block)
            if (air_is_atomic_of(value, ATOMIC_COMPARE) && is_retried(analysis, value))
                return value;
    return NULL;
}

/* Whether the loop has no other effect, and its one test is whether the exchange succeeded. */
static bool does_nothing_else(const struct air_value *loop, const struct air_value *exchange)
{
    const struct air_value *branch = loop->body.first->last;
    AIR_EACH_NESTED(value, &loop->body)
        if (!air_has(value, AIR_PURE) && value != branch && value->op != AIR_NEXT &&
            value->op != AIR_BREAK && !reads_same_place(value, exchange))
            return false;
    if (branch->op != AIR_BRANCH)
        return false;
    const struct air_value *test = air_operand(branch, 0);
    if (test->op == AIR_XOR)
        test = air_operand(test, 0);
    return (test->op == AIR_EQ || test->op == AIR_NE) &&
           !air_is_inside(air_operand(exchange, 0), loop) &&
           !air_is_inside(air_operand(exchange, 1), loop);
}

/* A sum of floats that is taken in double differs by no more than another order would. */
static struct air_value *in_own_precision(struct air_value *value, const struct air_value *exchange)
{
    value = origin_of(value, exchange);
    return value->op == AIR_FCONVERT ? origin_of(air_operand(value, 0), exchange) : value;
}

/* The change that the exchange makes, built before its loop. It has no operand if there is none. */
static struct atomic_change change_made_by(struct air_builder *builder,
                                           const struct air_value *exchange)
{
    static const enum atomic_kind kinds[AIR_OP_COUNT] = {
        [AIR_ADD] = ATOMIC_ADD,  [AIR_SUB] = ATOMIC_ADD, [AIR_FADD] = ATOMIC_ADD,
        [AIR_FSUB] = ATOMIC_ADD, [AIR_AND] = ATOMIC_AND, [AIR_OR] = ATOMIC_OR,
        [AIR_XOR] = ATOMIC_XOR};
    const struct air_value *wanted = in_own_precision(air_operand(exchange, 2), exchange);
    enum air_type real = exchange->number == sizeof(double) ? AIR_F64 : AIR_F32;
    for (unsigned i = 0; kinds[wanted->op] && i < 1U + air_has(wanted, AIR_COMMUTES); i++) {
        struct air_value *amount = air_operand(wanted, !i);
        if (in_own_precision(air_operand(wanted, i), exchange) != guess_of(exchange) ||
            air_is_inside(amount, air_enclosing_loop(exchange)))
            continue;
        if (wanted->op == AIR_SUB)
            amount = air_binary(builder, AIR_SUB, air_constant(builder->function, amount->type, 0),
                                amount);
        if (wanted->op == AIR_FSUB)
            amount = air_unary(builder, AIR_FNEG, amount);
        if (air_type_is_float(amount->type))
            amount = air_convert(builder, AIR_FCONVERT, real, amount);
        return (struct atomic_change){kinds[wanted->op], .operand = amount};
    }
    return (struct atomic_change){0};
}

/* What is left of the loop is its last trip, in which the guess was right. */
static bool replace_retry(struct air_function *function, struct air_value *loop,
                          struct air_value *exchange)
{
    struct air_builder builder = air_before(function, loop);
    struct atomic_change change = change_made_by(&builder, exchange);
    if (!change.operand)
        return false;
    struct air_value *guess = guess_of(exchange);
    struct air_value *old = air_atomic_like(&builder, exchange, change);
    struct air_value *right_guess = air_convert(&builder, AIR_BITCAST, guess->type, old);
    air_replace(exchange, air_convert(&builder, AIR_BITCAST, exchange->type, old));
    if (guess->op == AIR_ARG)
        loop->operands[argument_index(guess)] = right_guess;
    else
        air_replace(guess, right_guess);
    loop_run_once(function, loop, air_constant(function, air_operand(loop, 0)->type, 0),
                  air_constant(function, AIR_I1, 1));
    return true;
}

bool replace_a_retry(struct analysis *analysis)
{
    analysis->flow = air_find_flow(analysis->function, analysis->function);
    AIR_EACH_NESTED(loop, &analysis->loop->body) {
        struct air_value *exchange = loop->op == AIR_LOOP ? retried_by(analysis, loop) : NULL;
        if (exchange && does_nothing_else(loop, exchange) &&
            replace_retry(analysis->function, loop, exchange))
            return true;
    }
    return false;
}
