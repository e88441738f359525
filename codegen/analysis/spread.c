/* Finds the inner loops that are no levels, but whose iterations the threads of a group could share
   out. They get the flag `distinct`, and so do the private regions of which each thread would need
   its own. Such a loop may be the whole body of another, and the two are then spread together. */
#include "codegen/analysis/dependence.h"
#include "codegen/analysis/model.h"
#include "codegen/analysis/nest.h"
#include "codegen/analysis/work.h"
#include "codegen/plan/folds.h"

/* Each takes isl some time. */
enum { MOST_UNMARKED_LOOPS = 16 };

struct spreading {
    struct analysis *analysis;
    bool is_asked_for;
    unsigned unmarked_loops;
    struct air_value *holds; /* whether all that have been flagged are independent */
};

static struct finding describe(const struct air_value *loop, const char *cause)
{
    return (struct finding){.cause = {loop->position, cause}};
}

static struct finding test_privates(struct analysis *analysis, struct air_value *loop,
                                    const bool *is_own, struct air_value **holds)
{
    struct finding finding = {0};
    AIR_EACH_VALUE(region, analysis->loop->block) {
        if (region->op != AIR_PRIVATE || is_own[region->id] || finding.cause.text)
            continue;
        struct array array = {region, .name = region->text};
        AIR_EACH_NESTED(value, &loop->body)
            if (air_is_access(value) && air_operand(value, 0) == region)
                array_add_access(analysis, &array, value);
        finding = test_inner_loop(analysis, loop, &array, holds);
    }
    return finding;
}

/* `is_own` is as for the innermost of the loops that are spread together. */
static struct finding test_loop(struct spreading *spreading, struct air_value *loop,
                                const bool *is_own, struct air_value **holds)
{
    struct analysis *analysis = spreading->analysis;
    if (!air_loop_is_counted(loop) || air_loop_has_break(loop))
        return describe(loop, "its number of iterations is not known when it starts");
    if (!folds_find(analysis->function, loop, analysis->function))
        return describe(loop, "its iterations pass a variable on, other than as a sum or an "
                              "extreme; declare that inside the loop");
    struct finding finding = test_privates(analysis, loop, is_own, holds);
    VECTOR_EACH(array, analysis->arrays)
        if (!finding.cause.text)
            finding = test_inner_loop(analysis, loop, array, holds);
    return finding;
}

static bool is_candidate(struct spreading *spreading, const struct air_value *loop)
{
    if (spreading->is_asked_for)
        return loop->flags & AIR_IS_PARALLEL;
    return !(loop->flags & AIR_IS_SEQ) && spreading->unmarked_loops++ < MOST_UNMARKED_LOOPS;
}

static bool accept(struct spreading *spreading, struct air_value *loop, const bool *is_own)
{
    struct analysis *analysis = spreading->analysis;
    struct air_value *holds = spreading->holds;
    struct finding finding = test_loop(spreading, loop, is_own, &holds);
    if (spreading->is_asked_for && !analysis->verdict.inner_refusal.cause.text)
        analysis->verdict.inner_refusal = finding;
    if (finding.cause.text)
        return false;
    loop->flags |= AIR_IS_DISTINCT;
    spreading->holds = holds;
    return true;
}

/* Each thread of `inner` repeats the rest of the body, and has only its share of the totals. */
static bool can_pair(struct analysis *analysis, const struct air_value *outer,
                     const struct air_value *inner)
{
    struct air_function *function = analysis->function;
    bool *is_written = air_allocate(function, function->value_count, sizeof(bool));
    AIR_EACH_NESTED(store, &inner->body)
        if (store->op == AIR_STORE)
            is_written[air_operand(store, 0)->id] = true;
    AIR_EACH_BLOCK(block, &outer->body)
        AIR_EACH_VALUE(load, block)
            if (load->op == AIR_LOAD && is_written[air_operand(load, 0)->id])
                return false;
    const struct folds *folds = folds_find(function, outer, function);
    return folds && folds_pass_through(folds, inner);
}

/* Tries a loop together with its only inner one, and else alone. Returns the private regions of the
   innermost that is spread with it, or null if it is not. */
static const bool *try_loop(struct spreading *spreading, struct air_value *loop)
{
    struct air_value *inner = only_inner_loop(loop);
    inherit_clauses(loop, inner);
    if (!is_candidate(spreading, loop))
        return NULL;
    const bool *is_own =
        inner && can_pair(spreading->analysis, loop, inner) ? try_loop(spreading, inner) : NULL;
    if (is_own && accept(spreading, loop, is_own))
        return is_own;
    AIR_EACH_NESTED(value, &loop->body)
        if (value->op == AIR_LOOP)
            value->flags &= ~(unsigned)AIR_IS_DISTINCT;
    bool may_be_alone = !is_own;
    is_own = find_own_privates(spreading->analysis->function, loop);
    return may_be_alone && accept(spreading, loop, is_own) ? is_own : NULL;
}

static void search(struct spreading *spreading, const struct air_value *outer)
{
    AIR_EACH_BLOCK(block, &outer->body)
        AIR_EACH_VALUE(loop, block) {
            if (loop->op != AIR_LOOP)
                continue;
            const bool *is_own = loop->flags & AIR_IS_LEVEL ? NULL : try_loop(spreading, loop);
            if (!is_own)
                search(spreading, loop);
            AIR_EACH_VALUE(region, spreading->analysis->loop->block)
                if (is_own && region->op == AIR_PRIVATE && is_own[region->id])
                    region->flags |= AIR_IS_DISTINCT;
        }
}

/* Its finding has no text unless something rules all such loops out. */
static struct finding find_obstacle(struct analysis *analysis)
{
    const char *text = NULL;
    AIR_EACH_NESTED(value, &analysis->function->body)
        if (value->op == AIR_ASSERT)
            text = "a group cannot run an 'assert'; build with -DNDEBUG";
        else if (value->op == AIR_RESERVE && air_operand(value, 1)->op != AIR_CONST)
            text = "a group's arrays must have constant sizes";
    VECTOR_EACH(array, analysis->arrays)
        if (is_work_array(analysis, array))
            text = air_format(analysis->function,
                              "a group cannot have its own '%s'; declare that inside the loop",
                              array->name);
    return describe(analysis->loop, text);
}

/* What these tests have assumed must not stop the launch, so it only decides about spreading. */
static void take_requirements(struct spreading *spreading, struct air_value *last_before)
{
    struct analysis *analysis = spreading->analysis;
    struct air_builder host = host_builder(analysis);
    for (struct air_value *value = last_before->next, *next; value != analysis->loop;
         value = next) {
        next = value->next;
        if (value->op != AIR_REQUIRE)
            continue;
        spreading->holds = air_binary(&host, AIR_AND, spreading->holds, air_operand(value, 0));
        air_remove(value);
    }
}

/* Unless the user has asked, running out of budget costs only the spreading. */
static void search_all(struct spreading *spreading)
{
    struct analysis *analysis = spreading->analysis;
    if (!spreading->is_asked_for && !model_begin_attempt(analysis->model))
        return;
    search(spreading, analysis->loop);
    if (!spreading->is_asked_for && !model_end_attempt(analysis->model))
        spreading->holds = air_constant(analysis->function, AIR_I1, 0);
}

bool find_spread_loops(struct analysis *analysis)
{
    struct air_builder host = host_builder(analysis);
    struct spreading spreading = {analysis, has_groups(analysis),
                                  .holds = air_constant(host.function, AIR_I1, 1)};
    struct air_value *last_before = analysis->loop->previous;
    struct finding obstacle = find_obstacle(analysis);
    if (!obstacle.cause.text)
        search_all(&spreading);
    else if (spreading.is_asked_for)
        analysis->verdict.inner_refusal = obstacle;
    take_requirements(&spreading, last_before);
    if (!air_is_constant(spreading.holds, 1))
        air_add(&host, AIR_APART, AIR_VOID, 1, &spreading.holds);
    return true;
}
