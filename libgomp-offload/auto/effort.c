#include "libgomp-offload/auto/effort.h"

#include "codegen/air/evaluate.h"
#include "codegen/schedule/nest.h"

#include <math.h>
#include <string.h>

enum { MOST_STEPS = 32, NO_STEP = MOST_STEPS };

/* For a loop whose count the host cannot know. */
static const double guessed_count = 32;
static const double operation_ns = 0.08, division_ns = 1.5, function_ns = 8;

struct modelled_loop {
    const struct air_value *loop;
    const struct air_value *count; /* a host value that bounds it, or null */
    unsigned step;                 /* that computes that */
    unsigned depth;
    bool may_end_early;
    double ns; /* of one iteration, without its inner loops */
};

/* One of the host's instructions that the counts depend on. Its operands are earlier steps. */
struct step {
    const struct air_value *value;
    uint8_t operands[AIR_MOST_EVALUATED_OPERANDS];
};

static double weigh(const struct air_value *value)
{
    if (value->op == AIR_MATH || value->op == AIR_COMPLEX || value->op == AIR_CALL ||
        value->op == AIR_OPAQUE || (value->flags & AIR_IS_ATOMIC))
        return function_ns;
    bool divides = value->op == AIR_FDIV || value->op == AIR_SQRT || air_has(value, AIR_TRAPS);
    return divides ? division_ns : operation_ns;
}

/* A speculative load might fault. */
static bool is_quick(const struct air_value *value)
{
    if (value->op == AIR_LOAD)
        return !(value->flags & AIR_IS_SPECULATIVE);
    return value->op == AIR_PARAM || (air_has(value, AIR_PURE) && !air_has(value, AIR_PINNED));
}

static unsigned find_step(struct effort_model *model, const struct air_value *value, unsigned depth)
{
    for (unsigned i = 0; i < model->step_count; i++)
        if (model->steps[i].value == value)
            return i;
    struct step step = {.value = value};
    model->needs_plan |= !is_quick(value) || depth == MOST_STEPS;
    for (unsigned i = 0; i < value->operand_count && !model->needs_plan; i++)
        step.operands[i] = (uint8_t)find_step(model, air_operand(value, i), depth + 1);
    model->needs_plan |= model->step_count == MOST_STEPS;
    if (model->needs_plan)
        return NO_STEP;
    model->reads_memory |= value->op == AIR_LOAD;
    model->steps[model->step_count] = step;
    return model->step_count++;
}

static const struct air_value *find_count(const struct air_function *function,
                                          const struct air_value *loop)
{
    if (loop->flags & AIR_IS_LEVEL)
        return nest_level_bound(function, (unsigned)loop->number);
    return air_enclosing_loop(air_operand(loop, 0)) ? NULL : air_operand(loop, 0);
}

static struct modelled_loop model_loop(const struct air_function *function,
                                       const struct air_value *loop)
{
    struct modelled_loop modelled = {loop, find_count(function, loop),
                                     .may_end_early =
                                         !air_loop_is_counted(loop) || air_loop_has_break(loop)};
    for (const struct air_value *outer = loop; (outer = air_enclosing_loop(outer));)
        modelled.depth++;
    AIR_EACH_BLOCK(block, &loop->body)
        AIR_EACH_VALUE(value, block)
            modelled.ns += weigh(value);
    return modelled;
}

struct effort_model *effort_model_new(struct air_function *function)
{
    struct effort_model *model = air_allocate(function, 1, sizeof *model);
    AIR_EACH_NESTED(value, &function->body)
        if (value->op == AIR_LOOP)
            VECTOR_PUSH(function, model->loops, model_loop(function, value));
    model->latest = (struct effort_memory){.ns = INFINITY};
    model->steps = air_allocate(function, MOST_STEPS, sizeof *model->steps);
    VECTOR_EACH(loop, model->loops)
        loop->step = loop->count ? find_step(model, loop->count, 0) : NO_STEP;
    for (unsigned i = 0; i < model->step_count; i++)
        if (model->steps[i].value->op == AIR_PARAM)
            VECTOR_PUSH(function, model->slots, (unsigned)model->steps[i].value->number);
    return model;
}

/* `runs` says how often each loop around this one has its body run, after a 1 for the launch. */
static void add_loop(struct effort *effort, const struct modelled_loop *loop, uint64_t count,
                     double *runs)
{
    bool is_guess = !loop->count || (loop->may_end_early && (double)count > guessed_count);
    double iterations = runs[loop->depth] * (is_guess ? guessed_count : (double)count);
    runs[loop->depth + 1] = iterations;
    effort->iterations += iterations;
    effort->ns += iterations * loop->ns;
}

static uint64_t count_in_plan(const struct modelled_loop *loop, const struct plan *plan)
{
    if (loop->loop->flags & AIR_IS_LEVEL)
        return plan->counts[loop->loop->number];
    return loop->count ? plan->values[loop->count->id] : 0;
}

struct effort effort_of_plan(const struct effort_model *model, const struct plan *plan)
{
    struct effort effort = {0};
    double runs[model->loops.count + 1];
    runs[0] = 1;
    VECTOR_EACH(loop, model->loops)
        add_loop(&effort, loop, count_in_plan(loop, plan), runs);
    return effort;
}

static uint64_t run_step(const struct step *step, const uint64_t *slots, const uint64_t *results)
{
    const struct air_value *value = step->value;
    if (value->op == AIR_CONST)
        return value->number;
    if (value->op == AIR_PARAM)
        return air_truncate(value->type, slots[value->number]);
    if (value->op == AIR_LOAD) {
        uint64_t address = results[step->operands[0]] + results[step->operands[1]], bits = 0;
        memcpy(&bits, (const void *)(uintptr_t)address, value->number);
        return bits;
    }
    uint64_t operands[AIR_MOST_EVALUATED_OPERANDS] = {0};
    for (unsigned i = 0; i < value->operand_count; i++)
        operands[i] = results[step->operands[i]];
    return air_evaluate(value, operands, &(bool){false});
}

static double run_steps(const struct effort_model *model, const uint64_t *slots)
{
    uint64_t results[MOST_STEPS + 1];
    results[NO_STEP] = 0;
    for (unsigned i = 0; i < model->step_count; i++)
        results[i] = run_step(&model->steps[i], slots, results);
    struct effort effort = {0};
    double runs[model->loops.count + 1];
    runs[0] = 1;
    VECTOR_EACH(loop, model->loops)
        add_loop(&effort, loop, results[loop->step], runs);
    return effort.ns;
}

double effort_of_slots(struct effort_model *model, const uint64_t *slots)
{
    if (model->needs_plan)
        return INFINITY;
    float ns = effort_recall(model, slots);
    if (ns < INFINITY)
        return ns;
    ns = (float)run_steps(model, slots);
    if (!model->reads_memory) {
        struct effort_memory latest = {effort_hash_sizes(model, slots), ns};
        atomic_store_explicit(&model->latest, latest, memory_order_relaxed);
    }
    return ns;
}
