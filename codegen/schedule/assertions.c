/* A thread whose assertion fails raises a flag and leaves the nest, one loop at a time. It cannot
   simply return, since its group may be waiting for it at a barrier. */
#include "codegen/air/build.h"
#include "codegen/passes/arguments.h"
#include "codegen/schedule/steps.h"

/* Makes the assertion a branch, and returns the `break` that it takes on failure. */
static struct air_value *break_on_failure(struct air_function *function,
                                          struct air_value *assertion)
{
    struct air_value *loop = air_enclosing_loop(assertion);
    struct air_builder builder = air_at_end(function, assertion->block);
    struct air_block *rest = air_block_split(function, assertion);
    struct air_block *failure = air_block_new(function, &loop->body, builder.block);
    air_branch(&builder, air_operand(assertion, 0), rest, failure);
    air_remove(assertion);
    builder.block = failure;
    struct air_value *leaving = air_add(&builder, AIR_BREAK, AIR_VOID, 0, NULL);
    for (unsigned i = 0; i + 1 < loop->operand_count; i++)
        air_append_operand(function, leaving, air_loop_carried(loop, i));
    return leaving;
}

/* Has an inner loop carry whether all went well, and asserts that after it. */
static void pass_failures_on(struct air_function *function, struct air_value *loop,
                             air_values failures)
{
    struct air_value *held = air_constant(function, AIR_I1, 1);
    air_append_operand(function, loop, held);
    air_add_argument(function, loop->body.first, AIR_I1);
    air_values endings = loop_endings(function, loop);
    VECTOR_EACH(ending, endings)
        air_append_operand(function, *ending, held);
    VECTOR_EACH(failure, failures)
        (*failure)->operands[(*failure)->operand_count - 1] = air_constant(function, AIR_I1, 0);
    struct air_value *result = air_loop_result(function, loop, loop->operand_count - 2);
    struct air_builder builder = air_before(function, result);
    while (builder.before->op == AIR_RESULT)
        builder.before = builder.before->next;
    air_add(&builder, AIR_ASSERT, AIR_VOID, 1, &result);
}

static air_values directly_in(struct air_function *function, const struct air_value *loop,
                              enum air_op op)
{
    air_values found = {0};
    AIR_EACH_BLOCK(block, &loop->body)
        AIR_EACH_VALUE(value, block)
            if (value->op == op)
                VECTOR_PUSH(function, found, value);
    return found;
}

/* Returns the breaks by which failures leave `loop`. */
static air_values lower_assertions(struct air_function *function, const struct air_value *loop)
{
    air_values inner_loops = directly_in(function, loop, AIR_LOOP);
    VECTOR_EACH(inner, inner_loops) {
        air_values failures = lower_assertions(function, *inner);
        if (failures.count)
            pass_failures_on(function, *inner, failures);
    }
    air_values assertions = directly_in(function, loop, AIR_ASSERT);
    VECTOR_EACH(assertion, assertions)
        *assertion = break_on_failure(function, *assertion);
    return assertions;
}

void step_lower_assertions(struct draft *draft)
{
    struct air_function *function = draft->function;
    struct air_value *nest = air_outer_loop(function);
    air_values failures = lower_assertions(function, nest);
    if (!failures.count)
        return;
    struct air_builder builder = air_before(function, nest);
    struct air_value *flag = draft_add_argument(
        draft, &builder, (struct kernel_argument){KERNEL_FAILURE, AIR_PTR, 0}, "failed");
    draft->kernel->can_fail = true;
    VECTOR_EACH(failure, failures) {
        builder = air_before(function, *failure);
        air_store(&builder, 4, flag, air_constant(function, AIR_I64, 0),
                  air_constant(function, AIR_I32, 1));
    }
}
