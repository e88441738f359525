/* Copies the nest into a function of its own. Each host value that it uses becomes an argument. */
#include "codegen/schedule/nest.h"
#include "codegen/schedule/steps.h"

#include <string.h>

struct extraction {
    struct draft *draft;
    struct air_builder builder;
    struct air_value **copies; /* by the ids of the analysed function */
};

/* The prefix keeps it clear of every target's keywords. */
static const char *kernel_name(struct air_function *function, const char *loop_name)
{
    static const char allowed[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    char *name = (char *)air_format(function, "accel_%.48s", loop_name);
    for (char *letter = name; *letter; letter++)
        if (!strchr(allowed, *letter))
            *letter = '_';
    return name;
}

static struct air_value *pass_array(struct extraction *extraction, const struct air_value *region)
{
    const struct plan *plan = extraction->draft->plan;
    for (unsigned i = 0; i < plan->array_count; i++)
        if (plan->arrays[i].region == region)
            return draft_add_argument(extraction->draft, &extraction->builder,
                                      (struct kernel_argument){KERNEL_ARRAY, AIR_PTR, i},
                                      plan->arrays[i].name);
    extraction->draft->kernel->refusal = "it uses a pointer whose extent is unknown";
    return air_leaf(&extraction->builder, AIR_PRIVATE, AIR_PTR, 1);
}

static struct air_value *pass_scalar(struct extraction *extraction, const struct air_value *value)
{
    enum air_type type = value->type == AIR_I1 ? AIR_I32 : value->type;
    struct air_value *param =
        draft_add_argument(extraction->draft, &extraction->builder,
                           (struct kernel_argument){KERNEL_SCALAR, type, value->id}, value->text);
    return type == value->type ? param : air_resize(&extraction->builder, AIR_I1, false, param);
}

static struct air_value *import(struct extraction *extraction, const struct air_value *value);

static struct air_value *copy_accumulator(struct extraction *extraction,
                                          const struct air_value *region)
{
    import(extraction, air_operand(region, 0));
    struct air_value *copy = air_copy(&extraction->builder, region, extraction->copies);
    for (copy->number = 0; extraction->draft->plan->accumulators[copy->number].region != region;)
        copy->number++;
    return copy;
}

/* A fixed address is an array like any other, though air_copy makes each constant anew. */
static struct air_value *pass_address(struct extraction *extraction,
                                      const struct air_value *address)
{
    struct air_value *array = pass_array(extraction, address);
    air_constant(extraction->builder.function, AIR_PTR, address->number)->replacement = array;
    return array;
}

/* What stands for a host value in the kernel. */
static struct air_value *import(struct extraction *extraction, const struct air_value *value)
{
    struct air_value **copy = &extraction->copies[value->id];
    if (*copy)
        return *copy;
    if (value->op == AIR_CONST && value->type == AIR_PTR)
        *copy = pass_address(extraction, value);
    else if (value->op == AIR_CONST)
        *copy = air_constant(extraction->builder.function, value->type, value->number);
    else if (value->op == AIR_ACCUMULATOR)
        *copy = copy_accumulator(extraction, value);
    else if (value->op == AIR_PRIVATE)
        *copy = air_copy(&extraction->builder, value, extraction->copies);
    else
        *copy = (value->type == AIR_PTR ? pass_array : pass_scalar)(extraction, value);
    return *copy;
}

/* For a later step, which takes the instruction out again. */
static void pass_on(struct extraction *extraction, const struct air_value *instruction)
{
    for (unsigned i = 0; i < instruction->operand_count; i++)
        import(extraction, air_operand(instruction, i));
    air_copy(&extraction->builder, instruction, extraction->copies);
}

static struct air_value *import_bound(struct extraction *extraction, unsigned level)
{
    const struct air_function *source = extraction->draft->plan->function;
    if (extraction->draft->variant->full_levels & 1U << level)
        return import(extraction, air_operand(nest_level_loop(source, level), 0));
    return import(extraction, nest_level_bound(source, level));
}

static void pass_level(struct extraction *extraction, unsigned level)
{
    struct draft *draft = extraction->draft;
    if (!draft->variant->is_part) {
        draft->bounds[level] = import_bound(extraction, level);
        return;
    }
    draft->firsts[level] =
        draft_add_argument(draft, &extraction->builder,
                           (struct kernel_argument){KERNEL_FIRST, AIR_I64, level}, "first");
    draft->bounds[level] =
        draft_add_argument(draft, &extraction->builder,
                           (struct kernel_argument){KERNEL_COUNT, AIR_I64, level}, "count");
}

/* Most variables' first values stay on the host, so the nest starts from zeros for now. */
static void copy_nest(struct extraction *extraction, const struct air_value *nest)
{
    struct air_value shell = *nest;
    struct air_function *function = extraction->builder.function;
    shell.operands = air_allocate(function, nest->operand_count, sizeof(struct air_value *));
    shell.operands[0] = air_operand(nest, 0);
    for (unsigned i = 1; i < nest->operand_count; i++)
        shell.operands[i] = air_constant(function, air_operand(nest, i)->type, 0);
    const struct plan *plan = extraction->draft->plan;
    for (unsigned i = 0; i < plan->reduction_count; i++) {
        unsigned operand = plan->reductions[i].carried + 1;
        if (reduction_starts_from_first(&plan->reductions[i]))
            import(extraction, shell.operands[operand] = air_operand(nest, operand));
    }
    air_copy(&extraction->builder, &shell, extraction->copies);
}

/* The bounds of an `at` serve only the host, and step_translate_rows drops them. */
static unsigned count_needed_operands(const struct air_value *value)
{
    return value->op == AIR_AT ? 2 : value->operand_count;
}

void step_extract(struct draft *draft)
{
    const struct air_function *source = draft->plan->function;
    const struct air_value *nest = air_outer_loop(source);
    struct air_function *function = draft->function;
    function->name = kernel_name(function, source->name);
    function->is_kernel = true;
    memcpy(function->group, draft->variant->group, sizeof function->group);
    draft->kernel->arguments = air_allocate(function, source->value_count + 1 + 2 * PLAN_MAX_LEVELS,
                                            sizeof(struct kernel_argument));

    struct extraction extraction = {
        draft, air_at_end(function, function->body.first),
        air_allocate(function, source->value_count, sizeof(struct air_value *))};
    for (unsigned level = 0; level < draft->variant->parallel_levels; level++)
        pass_level(&extraction, level);
    import(&extraction, air_operand(nest, 0));
    AIR_EACH_NESTED(value, &nest->body)
        for (unsigned i = 0; i < count_needed_operands(value); i++)
            if (!air_enclosing_loop(air_operand(value, i)))
                import(&extraction, air_operand(value, i));
    AIR_EACH_VALUE(value, source->body.first)
        if (nest_is_sized_at_launch(value) || value->op == AIR_WORK)
            pass_on(&extraction, value);
    if (draft->plan->reduction_count)
        draft->partials =
            draft_add_argument(draft, &extraction.builder,
                               (struct kernel_argument){KERNEL_PARTIALS, AIR_PTR, 0}, "partials");
    copy_nest(&extraction, nest);
    air_add(&extraction.builder, AIR_RETURN, AIR_VOID, 0, NULL);
}
