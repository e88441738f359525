/* Replaces each `math` by the body of its loop in codegen/math/loops.c, and each `complex` by that
   in complex-loops.c. What such a loop loads are the operands, and what it stores is the result. */
#include "codegen/air/text.h"
#include "codegen/air/vector.h"
#include "codegen/math/complex-functions.h"
#include "codegen/math/functions.h"
#include "codegen/schedule/steps.h"

#include <assert.h>
#include <string.h>

struct inlining {
    struct air_builder builder;
    struct air_value *call, *results[2]; /* real and imaginary */
    struct air_value **copies;           /* both by the ids of the library's function */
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

static unsigned operand_loaded_by(const struct air_value *load)
{
    static const char *const arrays[] = {"first", "second", "third", "fourth"};
    unsigned index = 0;
    while (strcmp(air_operand(load, 0)->text, arrays[index]) != 0)
        index++;
    return index;
}

/* The one division in these only starts a more precise reciprocal. */
static bool refines_its_reciprocal(const struct air_value *call)
{
    return call->op == AIR_MATH && (call->number == MATH_erf || call->number == MATH_erfc);
}

static void copy_value(struct inlining *inlining, const struct air_value *value)
{
    if (value->op == AIR_LOAD) {
        inlining->copies[value->id] = air_operand(inlining->call, operand_loaded_by(value));
    } else if (value->op == AIR_STORE) {
        bool is_imaginary = strcmp(air_operand(value, 0)->text, "results") != 0;
        assert(!inlining->results[is_imaginary]);
        inlining->results[is_imaginary] = inlining->copies[air_operand(value, 2)->id];
    } else if (air_has(value, AIR_ENDS_BLOCK)) {
        copy_ending(inlining, value);
    } else if (!inlining->copies[value->id]) {
        struct air_value *copy = air_copy(&inlining->builder, value, inlining->copies);
        if (copy->op == AIR_FADD || copy->op == AIR_FSUB || copy->op == AIR_FMUL)
            copy->flags |= inlining->call->flags & AIR_IS_CONTRACT;
        if (copy->op == AIR_FDIV && refines_its_reciprocal(inlining->call))
            copy->flags |= AIR_IS_ROUGH;
    }
}

static bool is_other_part(const struct air_value *value, const struct air_value *call)
{
    if (value->op != AIR_COMPLEX || value->number != (call->number ^ 1))
        return false;
    for (unsigned i = 0; i < call->operand_count; i++)
        if (air_operand(value, i) != air_operand(call, i))
            return false;
    return true;
}

/* One copy of a complex function serves for both parts. */
static void use_results(const struct inlining *inlining)
{
    struct air_value *call = inlining->call;
    bool is_complex = call->op == AIR_COMPLEX;
    AIR_EACH_VALUE(value, call->block)
        if (is_complex && is_other_part(value, call))
            air_replace(value, inlining->results[value->number % 2]);
    air_replace(call, inlining->results[is_complex ? call->number % 2 : 0]);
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
    use_results(&inlining);
}

static const char *body_of(const struct air_value *call)
{
    bool is_double = call->type == AIR_F64;
    return call->op == AIR_MATH ? math_bodies[is_double][call->number]
                                : complex_bodies[is_double][call->number / 2];
}

static void inline_all(struct air_function *function, enum air_op op)
{
    air_values calls = {0};
    AIR_EACH_NESTED(value, &function->body)
        if (value->op == op)
            VECTOR_PUSH(function, calls, value);
    VECTOR_EACH(call, calls) {
        if ((*call)->replacement)
            continue;
        char *error = NULL;
        struct air_function *library = air_parse(body_of(*call), &error);
        assert(library);
        inline_call(function, *call, library);
        air_function_free(library);
    }
}

void step_inline_complex(struct air_function *function)
{
    inline_all(function, AIR_COMPLEX);
}

void step_inline_math(struct air_function *function)
{
    inline_all(function, AIR_MATH);
}
