/* Finds the levels of the nest. An inner loop joins if threads that each run the enclosing body
   for one of its indexes do together what that body did: so the rest of the body may only compute,
   and the loop may carry nothing but the outer loop's reductions. */
#include "codegen/analysis/nest.h"

#include "codegen/analysis/dependence.h"
#include "codegen/analysis/model.h"
#include "codegen/analysis/regions.h"
#include "codegen/analysis/split.h"
#include "codegen/analysis/web.h"
#include "codegen/passes/arguments.h"

bool has_groups(const struct analysis *analysis)
{
    AIR_EACH_VALUE(value, analysis->function->body.first)
        if (value->op == AIR_THREADS && value->number)
            return true;
    return false;
}

struct air_value *only_inner_loop(const struct air_value *outer)
{
    struct air_value *inner = NULL;
    AIR_EACH_BLOCK(block, &outer->body)
        AIR_EACH_VALUE(value, block) {
            if (value->op == AIR_STORE || (value->op == AIR_LOOP && inner))
                return NULL;
            inner = value->op == AIR_LOOP ? value : inner;
        }
    return inner;
}

/* A private array that is forgotten in a loop was declared in it. */
const bool *find_own_privates(struct air_function *function, const struct air_value *loop)
{
    bool *is_own = air_allocate(function, function->value_count, sizeof(bool));
    AIR_EACH_NESTED(value, &loop->body)
        if (value->op == AIR_FORGET)
            is_own[air_operand(value, 0)->id] = true;
    return is_own;
}

static bool owns_its_privates(struct air_function *function, const struct air_value *loop)
{
    const bool *is_own = find_own_privates(function, loop);
    AIR_EACH_NESTED(value, &loop->body)
        if (value->op == AIR_STORE && air_operand(value, 0)->op == AIR_PRIVATE &&
            !is_own[air_operand(value, 0)->id])
            return false;
    return true;
}

/* Whether `value` is `carried`, or that after a trip through `inner`, by any path. */
static bool passes_through(const struct analysis *analysis, const struct air_value *value,
                           const struct air_value *carried, const struct air_value *inner,
                           bool *used)
{
    if (value == carried)
        return true;
    if (value->op == AIR_RESULT) {
        used[value->number] = air_operand(inner, (unsigned)value->number + 1) == carried;
        return used[value->number];
    }
    if (value->op == AIR_SELECT)
        return passes_through(analysis, air_operand(value, 1), carried, inner, used) &&
               passes_through(analysis, air_operand(value, 2), carried, inner, used);
    if (value->op != AIR_ARG || value->block->body != carried->block->body ||
        value->block == carried->block)
        return false;
    air_values sources = sources_of(analysis, value);
    VECTOR_EACH(source, sources)
        if (!passes_through(analysis, *source, carried, inner, used))
            return false;
    return true;
}

bool keeps_last(const struct analysis *analysis, const struct air_value *loop, unsigned index)
{
    if (loop != analysis->loop) {
        const struct air_value *outer = air_enclosing_loop(loop);
        return keeps_last(analysis, outer, argument_index(air_operand(loop, index + 1)) - 1);
    }
    AIR_EACH_VALUE(reduce, loop->block)
        if (reduce->op == AIR_REDUCE && air_operand(reduce, 0)->number == index)
            return air_is_constant(air_operand(reduce, 1), REDUCE_LAST);
    return true; /* the flag of such a value */
}

static bool carries_only_reductions(const struct analysis *analysis, const struct air_value *inner)
{
    const struct air_value *outer = air_enclosing_loop(inner);
    unsigned count = inner->operand_count - 1;
    bool *threaded = air_allocate(analysis->function, count, sizeof(bool));
    for (unsigned i = 0; i + 1 < outer->operand_count; i++) {
        const struct air_value *carried = air_loop_carried(outer, i);
        bool *used = air_allocate(analysis->function, count, sizeof(bool)), passes = true;
        air_values sources = sources_of(analysis, carried);
        for (unsigned k = 1; k < sources.count; k++)
            passes = passes && passes_through(analysis, sources.items[k], carried, inner, used);
        /* Threads may all assign the same last value, but must not all add to a sum. */
        if (!passes && !keeps_last(analysis, outer, i))
            return false;
        for (unsigned k = 0; passes && k < count; k++)
            threaded[k] |= used[k];
    }
    for (unsigned k = 0; k < count; k++)
        if (!threaded[k])
            return false;
    return true;
}

/* Whether each reduction enters `inner` only as one carried value. In `t = s; for (...) t = s + x;
   s = t;` it has a second way in, by which an iteration undoes those before it. */
static bool accumulates_in_place(struct analysis *analysis, const struct air_value *inner)
{
    analysis->users = air_find_users(analysis->function);
    for (unsigned i = 0; i + 1 < analysis->loop->operand_count; i++) {
        const bool *holds = web_find(analysis, i).holds;
        unsigned ways_in = 0;
        for (unsigned k = 1; k < inner->operand_count; k++)
            ways_in += holds[air_operand(inner, k)->id];
        AIR_EACH_NESTED(value, &inner->body)
            for (unsigned k = 0; k < value->operand_count; k++)
                ways_in += holds[air_operand(value, k)->id] &&
                           !air_is_inside(air_operand(value, k), inner);
        if (ways_in > 1)
            return false;
    }
    return true;
}

/* The most iterations that an inner loop has, and at least 1; or null. */
static struct air_value *count_bound(struct analysis *analysis, const struct air_value *loop)
{
    struct air_builder host = host_builder(analysis);
    struct context *context = context_of(analysis->model, loop->block);
    struct air_value *count = air_operand(loop, 0), *one = air_constant(host.function, AIR_I64, 1);
    if (is_variant(analysis, count))
        count = range_of(analysis->model, context, linear_value(analysis->model, count)).most;
    if (!count)
        return NULL;
    count = air_binary(&host, AIR_SMAX, count, one);
    /* The count of a loop that is never reached may be anything. */
    return loop->block == loop->block->body->first
               ? count
               : air_select(&host, context_happens(analysis->model, context), count, one);
}

bool can_be_level(struct analysis *analysis, const struct air_value *loop)
{
    return !(loop->flags & AIR_IS_SEQ) && air_loop_is_counted(loop) && !air_loop_has_break(loop) &&
           !is_data(analysis->model, air_operand(loop, 0)) &&
           owns_its_privates(analysis->function, loop);
}

static bool can_join(struct analysis *analysis, const struct air_value *inner)
{
    return can_be_level(analysis, inner) && carries_only_reductions(analysis, inner) &&
           accumulates_in_place(analysis, inner);
}

static void add_level(struct analysis *analysis, struct air_value *loop, struct air_value *count)
{
    struct air_builder host = host_builder(analysis);
    loop->flags |= AIR_IS_LEVEL;
    loop->number = VECTOR_PUSH(analysis->function, analysis->levels, loop);
    air_add(&host, AIR_LEVEL, AIR_VOID, 1, &count)->number = loop->number;
}

void inherit_clauses(const struct air_value *outer, struct air_value *inner)
{
    if (inner && outer->number > 1) {
        inner->flags |= outer->flags & (AIR_IS_PARALLEL | AIR_IS_INDEPENDENT);
        inner->number = outer->number - 1;
        inner->position = inner->position ? inner->position : outer->position;
    }
}

/* Every thread of `inner` repeats the loads around it, of which `independent` says nothing. */
static bool surroundings_read_its_output(const struct analysis *analysis,
                                         const struct air_value *inner)
{
    VECTOR_EACH(array, analysis->arrays)
        VECTOR_EACH(access, array->accesses)
            if (array->is_written && !access->held && !air_is_inside(access->value, inner))
                return true;
    return false;
}

/* Returns its bound, or null if it is no level after all. */
static struct air_value *test_only_loop(struct analysis *analysis, struct air_value *inner)
{
    if (!can_join(analysis, inner))
        return NULL;
    if (surroundings_read_its_output(analysis, inner))
        inner->flags &= ~(unsigned)AIR_IS_INDEPENDENT;
    struct finding finding = test_level(analysis, inner);
    if (inner->flags & AIR_IS_PARALLEL)
        analysis->verdict.inner_refusal = finding;
    return finding.cause.text ? NULL : count_bound(analysis, inner);
}

/* What the user says of one of the loops does not hold between them. */
static bool add_split_level(struct analysis *analysis, air_values members)
{
    struct air_builder host = host_builder(analysis);
    struct air_value *count = NULL;
    VECTOR_EACH(member, members) {
        struct air_value *own = count_bound(analysis, *member);
        if (!own)
            return false;
        count = count ? air_binary(&host, AIR_SMAX, count, own) : own;
    }
    if (!count)
        return false;
    split_note_proof(analysis);
    VECTOR_EACH(member, members) {
        (*member)->flags = ((*member)->flags & ~(unsigned)AIR_IS_INDEPENDENT) | AIR_IS_LEVEL;
        (*member)->number = analysis->levels.count;
    }
    add_level(analysis, members.items[0], count);
    return true;
}

/* Whether the only loop in a level should give way to a split level inside it. */
static bool is_passed_over(struct analysis *analysis, const struct air_value *inner)
{
    air_values members = inner->flags & AIR_IS_PARALLEL ? (air_values){0} : split_find(analysis);
    return members.count > 0 && members.items[0] != inner;
}

bool find_levels(struct analysis *analysis)
{
    struct air_value *loop = analysis->loop, *count = air_operand(loop, 0);
    analysis->verdict.refusal = test_level(analysis, loop);
    if (analysis->verdict.refusal.cause.text)
        return false;
    for (;;) {
        struct air_value *inner = only_inner_loop(loop);
        bool is_last = has_groups(analysis) && loop->number <= 1;
        inherit_clauses(loop, inner);
        add_level(analysis, loop, count);
        if (is_last || analysis->levels.count == PLAN_MAX_LEVELS)
            return true;
        if (!inner || is_passed_over(analysis, inner))
            break;
        count = test_only_loop(analysis, loop = inner);
        if (!count)
            return true;
    }
    while (!has_groups(analysis) && analysis->levels.count < PLAN_MAX_LEVELS &&
           add_split_level(analysis, split_find(analysis)))
        continue;
    return true;
}
