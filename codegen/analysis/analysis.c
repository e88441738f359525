/* The order of the steps, and the small things that they share. */
#include "codegen/analysis/state.h"

#include "codegen/analysis/count.h"
#include "codegen/analysis/model.h"
#include "codegen/analysis/skipped.h"
#include "codegen/passes/passes.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool refuse(struct analysis *analysis, air_position position, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0)
        abort();
    va_end(arguments);
    if (!analysis->verdict.refusal.cause.text)
        analysis->verdict.refusal.cause =
            (struct remark){position, air_format(analysis->function, "%s", text)};
    free(text);
    return false;
}

bool start_without_nan(struct analysis *analysis)
{
    analysis->drops_nans = analysis->loop->flags & AIR_IS_FITS;
    return analysis->drops_nans;
}

enum reduction_kind kind_for_threads(struct analysis *analysis, enum reduction_kind kind)
{
    bool is_negated = kind >= REDUCE_NOT_LESS && kind <= REDUCE_NOT_GREATER_EQUAL;
    return is_negated && start_without_nan(analysis)
               ? REDUCE_GREATER_EQUAL - (kind - REDUCE_NOT_LESS)
               : kind;
}

static bool agrees_on_nans(struct analysis *analysis)
{
    return !analysis->drops_nans || !(analysis->loop->flags & AIR_IS_CHECKED) ||
           refuse(analysis, analysis->loop->position,
                  "only some of its functions assume that there is no NaN, which matters to its "
                  "minimum or maximum; give them all the same options");
}

bool is_variant(const struct analysis *analysis, const struct air_value *value)
{
    return air_is_inside(value, analysis->loop);
}

struct air_builder host_builder(const struct analysis *analysis)
{
    return air_before(analysis->function, analysis->loop);
}

struct air_builder plan_builder(const struct analysis *analysis)
{
    return air_before(analysis->function, analysis->function->body.last->last);
}

void require(struct analysis *analysis, struct air_value *condition, const char *otherwise)
{
    struct air_builder host = host_builder(analysis);
    if (!air_is_constant(condition, 1))
        air_add(&host, AIR_REQUIRE, AIR_VOID, 1, &condition)->text = otherwise;
}

void make_ssa(struct air_function *function)
{
    pass_structure(function);
    /* A variable whose address was taken may show itself only once the pointer to it is gone. */
    for (pass_fold(function); pass_promote(function); pass_fold(function))
        pass_flow(function);
    do
        pass_simplify(function);
    while (pass_promote(function));
}

static bool build_ssa(struct analysis *analysis)
{
    make_ssa(analysis->function);
    analysis->loop = air_outer_loop(analysis->function);
    if (analysis->loop && (analysis->loop->flags & AIR_IS_PARALLEL))
        return true;
    return refuse(analysis, 0, "it never repeats");
}

static bool keeps_scalars_in_slots(struct analysis *analysis)
{
    AIR_EACH_VALUE(value, analysis->loop->block)
        if (value->op == AIR_STORE || (value->op == AIR_LOAD && !(value->flags & AIR_IS_HELD)))
            return refuse(analysis, analysis->loop->position,
                          "it takes the address of '%s', which all iterations share; declare that "
                          "inside the loop",
                          value->text);
    return true;
}

static bool count_loops(struct analysis *analysis)
{
    while (hoist_loads(analysis) || find_counters(analysis))
        pass_simplify(analysis->function);
    return true;
}

static bool is_counted(struct analysis *analysis)
{
    const struct air_body *top = &analysis->function->body;
    if (air_loop_is_counted(analysis->loop) && !air_loop_has_break(analysis->loop) &&
        top->first == top->last)
        return true;
    return refuse_uncounted(analysis);
}

/* This waits until the counters and reductions have been traced to their slots. */
static bool use_known_values(struct analysis *analysis)
{
    AIR_EACH_VALUE(param, analysis->loop->block)
        if (param->op == AIR_PARAM && param->operand_count)
            air_replace(param, air_operand(param, 0));
    return true;
}

/* With those values, a variable may turn out never to change. The loop then no longer carries it.
 */
static bool drop_idle_reductions(struct analysis *analysis)
{
    AIR_EACH_VALUE(reduce, analysis->loop->block) {
        if (reduce->op != AIR_REDUCE)
            continue;
        bool is_never_assigned =
            reduce->operand_count > 2 && air_operand(reduce, 2)->op != AIR_RESULT;
        if (air_operand(reduce, 0)->op != AIR_RESULT || is_never_assigned)
            air_remove(reduce);
    }
    pass_simplify(analysis->function);
    return true;
}

typedef bool step(struct analysis *analysis);

/* The list ends in null. */
static bool run_steps(struct analysis *analysis, step *const *steps)
{
    while (*steps && (*steps)(analysis))
        steps++;
    return !*steps;
}

static bool run_with_model(struct analysis *analysis, step *const *steps)
{
    analysis->model = model_new(analysis);
    analysis->source_values = analysis->function->value_count;
    bool succeeded = run_steps(analysis, steps) && check_roundings(analysis);
    if (model_gave_up(analysis->model)) {
        analysis->verdict.refusal = (struct finding){0};
        succeeded = refuse(analysis, analysis->loop->position,
                           "its subscripts and conditions are too intricate to analyse; try "
                           "splitting it into smaller loops");
    }
    model_free(analysis->model);
    return succeeded;
}

static bool analyse_memory(struct analysis *analysis)
{
    static step *const steps[] = {
        collect_accesses, check_loans,        find_updates,      find_levels,
        bound_lengths,    scan_subscripts,    plan_rows,         choose_accumulators,
        join_arms,        check_skipped_work, plan_footprints,   find_spread_loops,
        describe_plan,    place_rows,         bind_accumulators, NULL,
    };
    return run_with_model(analysis, steps);
}

static bool is_spent(const struct air_value *value, bool *is_required)
{
    if (value->op != AIR_REQUIRE)
        return value->op == AIR_FORGET || value->op == AIR_EXTENT || value->op == AIR_ALIAS;
    const struct air_value *condition = air_operand(value, 0);
    bool is_repeated = is_required[condition->id];
    is_required[condition->id] |= !(value->flags & AIR_IS_SKIPPED);
    return is_repeated || air_is_constant(condition, 1);
}

/* Nothing here changes the shape of the nest, which the plan now describes. */
static bool tidy(struct analysis *analysis)
{
    struct air_function *function = analysis->function;
    while (pass_fold(function))
        continue;
    bool *is_required = air_allocate(function, function->value_count, sizeof(bool));
    AIR_EACH_NESTED(value, &function->body)
        if (is_spent(value, is_required))
            air_remove(value);
    pass_prune(function);
    return true;
}

struct verdict analyse_loop(struct air_function *function, bool wants_report)
{
    static step *const steps[] = {
        build_ssa,
        open_tables,
        assume_outputs,
        simplify_atomics,
        keeps_scalars_in_slots,
        count_loops,
        is_counted,
        classify_scalars,
        use_known_values,
        forward_allocations,
        bind_regions,
        expose_alternation,
        refuse_waits,
        relax_atomics,
        expose_updates,
        drop_idle_reductions,
        analyse_memory,
        agrees_on_nans,
        disarm_skipped_divisions,
        tidy,
        NULL,
    };
    struct analysis analysis = {.function = function, .wants_report = wants_report};
    run_steps(&analysis, steps);
    return analysis.verdict;
}

static bool find_touches(struct analysis *analysis)
{
    static step *const steps[] = {
        collect_accesses, scan_subscripts,   join_arms,  refine_host_accesses,
        plan_rows,        plan_host_touches, place_rows, NULL,
    };
    return run_with_model(analysis, steps);
}

struct remark analyse_host_loop(struct air_function *function)
{
    static step *const steps[] = {
        wrap_host_loop, open_tables,     count_loops, bind_regions, expose_alternation,
        find_touches,   strip_host_loop, tidy,        NULL,
    };
    struct analysis analysis = {.function = function, .is_host_loop = true};
    run_steps(&analysis, steps);
    return analysis.verdict.refusal.cause;
}
