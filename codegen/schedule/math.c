/* Replaces each `math` by the body of its loop in codegen/math/loops.c. What that loop loads are
   the operands, and what it stores is the result. */
#include "codegen/air/text.h"
#include "codegen/air/vector.h"
#include "codegen/math/functions.h"
#include "codegen/schedule/steps.h"

#include <assert.h>
#include <string.h>

struct inlining {
    struct air_builder builder;
    struct air_value *call, *result;
    struct air_value **copies; /* both by the ids of the library's function */
    struct air_block **blocks;
};

static void copy_ending(struct inlining *inlining, const struct air_value *ending)
{
    if (ending->op == AIR_NEXT) {
        air_jump(&inlining->builder, inlining->call->block, 0, NULL);
        return;
    }
    struct air_value *copy = air_copy(&inlining->builder, ending, inlining->copies);
    for (unsigned i = 0; i < air_target_count(ending->block); i++)
        copy->targets[i] = inlining->blocks[ending->targets[i]->id];
}

static void copy_value(struct inlining *inlining, const struct air_value *value)
{
    if (value->op == AIR_LOAD) {
        bool is_second = strcmp(air_operand(value, 0)->text, "second") == 0;
        inlining->copies[value->id] = air_operand(inlining->call, is_second);
    } else if (value->op == AIR_STORE) {
        assert(!inlining->result);
        inlining->result = inlining->copies[air_operand(value, 2)->id];
    } else if (air_has(value, AIR_ENDS_BLOCK)) {
        copy_ending(inlining, value);
    } else if (!inlining->copies[value->id]) {
        air_copy(&inlining->builder, value, inlining->copies);
    }
}

static void inline_call(struct air_function *function, struct air_value *call,
                        struct air_function *library)
{
    const struct air_value *loop = air_outer_loop(library), *index = air_loop_index(loop);
    struct inlining inlining = {
        air_at_end(function, call->block), call,
        .copies = air_allocate(library, library->value_count, sizeof(struct air_value *)),
        .blocks = air_allocate(library, library->block_count, sizeof(struct air_block *))};
    struct air_block *last = call->block;
    air_block_split(function, call);
    AIR_EACH_BLOCK(block, &loop->body)
        last = inlining.blocks[block->id] = air_block_new(function, last->body, last);
    air_jump(&inlining.builder, inlining.blocks[loop->body.first->id], 0, NULL);

    inlining.copies[index->id] = air_constant(function, index->type, 0);
    AIR_EACH_BLOCK(block, &loop->body) {
        inlining.builder.block = inlining.blocks[block->id];
        AIR_EACH_VALUE(value, block)
            copy_value(&inlining, value);
    }
    air_replace(call, inlining.result);
}

void step_inline_math(struct air_function *function)
{
    air_values calls = {0};
    AIR_EACH_NESTED(value, &function->body)
        if (value->op == AIR_MATH)
            VECTOR_PUSH(function, calls, value);
    VECTOR_EACH(call, calls) {
        char *error = NULL;
        struct air_function *library =
            air_parse(math_bodies[(*call)->type == AIR_F64][(*call)->number], &error);
        assert(library);
        inline_call(function, *call, library);
        air_function_free(library);
    }
}
