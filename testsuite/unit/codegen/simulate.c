/* An interpreter for AIR. The threads of a group take turns between barriers, which must stand
   outside loops. */
#include "testsuite/unit/codegen/simulate.h"

#include "codegen/air/evaluate.h"
#include "testsuite/unit/codegen/examples.h"
#include "testsuite/unit/unit.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PASSED = 128, POISON = 0xa5 };

struct group {
    struct air_function *arena;
    const uint64_t *params, *groups;
    uint64_t number;
    void *local;
};

struct thread {
    struct group *group;
    const struct air_function *function;
    uint64_t number, *values;
    const struct air_value *resume;
};

static uint64_t operand(const struct thread *thread, const struct air_value *value, unsigned index)
{
    const struct air_value *used = air_operand(value, index);
    return used->op == AIR_CONST ? used->number : thread->values[used->id];
}

/* Gives the operands of `sender`, from `first` on, to `argument` and those after it. */
static void pass(struct thread *thread, const struct air_value *sender, unsigned first,
                 const struct air_value *argument)
{
    uint64_t passed[MOST_PASSED];
    for (unsigned i = first; i < sender->operand_count; i++)
        passed[i] = operand(thread, sender, i);
    for (unsigned i = first; i < sender->operand_count; i++, argument = argument->next)
        thread->values[argument->id] = passed[i];
}

static const struct air_value *run(struct thread *thread, const struct air_value *value);

static void run_loop(struct thread *thread, const struct air_value *loop)
{
    const struct air_value *index = air_loop_index(loop);
    pass(thread, loop, 1, index->next);
    for (uint64_t i = 0, count = operand(thread, loop, 0); i < count; i++) {
        thread->values[index->id] = i;
        const struct air_value *ending = run(thread, index);
        pass(thread, ending, 0, index->next);
        if (ending->op == AIR_BREAK)
            break;
    }
}

static void *address(const struct thread *thread, const struct air_value *access)
{
    const struct air_value *region = air_operand(access, 0);
    uint64_t offset = operand(thread, access, 1);
    if (region->op != AIR_PARAM && (offset >= region->number || offset % access->number))
        CU_FAIL_FATAL("an access lies outside its region");
    return (void *)(operand(thread, access, 0) + offset); // NOLINT(performance-no-int-to-ptr)
}

static void *poisoned(struct group *group, size_t bytes)
{
    return memset(air_allocate(group->arena, bytes, 1), POISON, bytes);
}

static uint64_t coordinate(const struct thread *thread, const struct air_value *value)
{
    bool of_thread = value->op == AIR_THREAD;
    uint64_t rest = of_thread ? thread->number : thread->group->number;
    for (unsigned axis = 0;; axis++) {
        uint64_t size = of_thread ? thread->function->group[axis] : thread->group->groups[axis];
        if (axis == value->number)
            return value->op == AIR_GROUPS ? size : rest % size;
        rest /= size;
    }
}

static uint64_t compute(struct thread *thread, const struct air_value *value)
{
    struct group *group = thread->group;
    uint64_t bits[3] = {0};
    bool overflowed = false;
    switch (value->op) {
    case AIR_PARAM:
        return air_truncate(value->type, group->params[value->number]);
    case AIR_RESULT:
        return thread->values[air_loop_carried(air_operand(value, 0), value->number)->id];
    case AIR_PRIVATE:
        return (uintptr_t)poisoned(group, value->number);
    case AIR_LOCAL:
        group->local = group->local ? group->local : poisoned(group, value->number);
        return (uintptr_t)group->local;
    case AIR_LOAD:
        memcpy(bits, address(thread, value), value->number);
        return bits[0];
    default:
        for (unsigned i = 0; i < value->operand_count; i++)
            bits[i] = operand(thread, value, i);
        return air_has(value, AIR_KERNEL) ? coordinate(thread, value)
                                          : air_evaluate(value, bits, &overflowed);
    }
}

static const struct air_value *step(struct thread *thread, const struct air_value *value)
{
    if (value->op == AIR_BRANCH)
        return value->targets[!operand(thread, value, 0)]->first;
    if (value->op == AIR_JUMP) {
        pass(thread, value, 0, value->targets[0]->first);
        return value->targets[0]->first;
    }
    if (value->op == AIR_LOOP)
        run_loop(thread, value);
    else if (value->op == AIR_STORE)
        memcpy(address(thread, value), &(uint64_t){operand(thread, value, 2)}, value->number);
    else if (value->op != AIR_ARG && !air_has(value, AIR_PLAN))
        thread->values[value->id] = compute(thread, value);
    return value->next;
}

/* Returns the barrier or the end of the body that it comes to. */
static const struct air_value *run(struct thread *thread, const struct air_value *value)
{
    while (value->op != AIR_BARRIER && value->op != AIR_NEXT && value->op != AIR_BREAK &&
           value->op != AIR_RETURN)
        value = step(thread, value);
    return value;
}

static struct thread start_thread(struct group *group, const struct air_function *function,
                                  uint64_t number)
{
    return (struct thread){group, function, number,
                           air_allocate(group->arena, function->value_count, sizeof(uint64_t)),
                           air_first(&function->body)};
}

void simulate_in_order(const struct plan *plan, uint64_t *slots)
{
    struct group group = {air_function_new(""), .params = slots};
    struct thread thread = start_thread(&group, plan->function, 0);
    run(&thread, thread.resume);
    AIR_EACH_VALUE(value, plan->function->body.first)
        if (value->op == AIR_REDUCE)
            slots[value->number] = operand(&thread, value, 0);
    air_function_free(group.arena);
}

/* Odd groups go backward, so that a missing barrier shows whichever thread it hurts. */
static bool run_to_barrier(struct thread *threads, unsigned size, bool backward)
{
    const struct air_value *stop = NULL;
    for (unsigned i = 0; i < size; i++) {
        struct thread *thread = &threads[backward ? size - 1 - i : i];
        const struct air_value *own_stop = run(thread, thread->resume);
        if (stop && own_stop != stop)
            CU_FAIL_FATAL("the threads of a group wait at different barriers");
        stop = own_stop;
        thread->resume = stop->next;
    }
    return stop && stop->op == AIR_BARRIER;
}

/* All of memory serves as the shared buffer. */
static uint64_t argument_bits(const struct plan *plan, struct kernel_argument argument,
                              const void *const *buffers_by_kind)
{
    return argument.kind == KERNEL_SCALAR  ? plan->values[argument.index]
           : argument.kind == KERNEL_ARRAY ? plan->arrays[argument.index].address
                                           : (uintptr_t)buffers_by_kind[argument.kind];
}

void simulate_group(const struct plan *plan, const struct kernel *kernel, const uint64_t groups[3],
                    uint64_t number, struct partial *partials)
{
    struct air_function *arena = air_function_new("");
    uint64_t *params = air_allocate(arena, kernel->argument_count, sizeof *params);
    uint64_t *table = air_allocate(arena, kernel->table_count, sizeof *table);
    const void *buffers[] = {
        [KERNEL_PARTIALS] = partials, [KERNEL_TABLE] = table, [KERNEL_SCRATCH] = NULL};
    for (unsigned i = 0; i < kernel->table_count; i++)
        table[i] = argument_bits(plan, kernel->table[i], buffers);
    for (unsigned i = 0; i < kernel->argument_count; i++)
        params[i] = argument_bits(plan, kernel->arguments[i], buffers);
    struct group group = {arena, params, groups, number, NULL};
    const unsigned *sizes = kernel->function->group, size = sizes[0] * sizes[1] * sizes[2];
    struct thread *threads = air_allocate(arena, size, sizeof *threads);
    for (unsigned i = 0; i < size; i++)
        threads[i] = start_thread(&group, kernel->function, i);
    while (run_to_barrier(threads, size, number % 2))
        continue;
    air_function_free(arena);
}

bool simulate_launch(const struct plan *plan, const struct launch_facts *facts,
                     const struct device_limits *limits, uint64_t *slots)
{
    struct kernel_shape shape = schedule_shape(plan, facts, limits);
    struct kernel *kernel = simulate_kernel(plan, &shape.variant, limits);
    uint64_t groups = shape.groups[0] * shape.groups[1] * shape.groups[2];
    unsigned count = plan->reduction_count;
    struct partial *partials = air_allocate(kernel->function, groups * count, sizeof *partials);
    for (uint64_t group = 0; group < groups; group++)
        simulate_group(plan, kernel, shape.groups, group, partials);
    bool finished = true;
    for (unsigned i = 0; i < count; i++)
        finished &= reduction_finish(&plan->reductions[i], partials + i, groups, count, slots);
    kernel_free(kernel);
    return finished;
}

struct kernel *simulate_kernel(const struct plan *plan, const struct kernel_variant *variant,
                               const struct device_limits *limits)
{
    struct kernel *kernel = schedule_kernel(plan, variant, limits);
    example_verify(kernel->function);
    return kernel;
}

struct plan *simulate_plan(const char *text, const uint64_t *slots)
{
    struct air_function *function = example_parse(text);
    example_verify(function);
    struct plan *plan = plan_new(function);
    plan_evaluate(plan, slots, &(struct plan_memory){0});
    CU_ASSERT_PTR_NULL_FATAL(plan->refusal);
    return plan;
}

void simulate_free(struct plan *plan)
{
    struct air_function *function = (struct air_function *)plan->function;
    plan_free(plan);
    air_function_free(function);
}
