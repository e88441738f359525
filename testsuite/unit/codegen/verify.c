/* Each rule of the verifier, broken once. */
#include "codegen/air/verify.h"
#include "testsuite/unit/codegen/examples.h"
#include "testsuite/unit/unit.h"

#include <stdlib.h>
#include <string.h>

#define RETURNING(lines) FUNCTION(lines "\nreturn")
#define KERNEL_NAMED(heading, lines) "air 1\nkernel " heading " {\nentry:\n" lines "\nreturn\n}"
#define KERNEL(lines) KERNEL_NAMED("\"k\" group 1 1 1", lines)
#define LOOP(lines) "%l = loop i32 4, f32 0 {\nbody(%i: i32, %s: f32):\n" lines "\n}\n"

/* `fault` is part of the message, or null if the function is sound. */
struct example {
    const char *text, *fault;
};

static void check_fault(char *fault, const char *expected)
{
    bool is_expected = expected ? fault && strstr(fault, expected) : !fault;
    if (!is_expected)
        printf("expected %s, got %s\n", expected ? expected : "no fault", fault ? fault : "none");
    CU_ASSERT(is_expected);
    free(fault);
}

static void check_examples(char *(*verify)(const struct air_function *),
                           const struct example *example)
{
    for (; example->text; example++) {
        struct air_function *function = example_parse(example->text);
        check_fault(verify(function), example->fault);
        air_function_free(function);
    }
}

UNIT_TEST(signatures)
{
    static const struct example examples[] = {
        {RETURNING("%a: i32 = add i32 1"), "`%0: i32 = add i32 1`: takes 2 operands"},
        {RETURNING("%a: f32 = fneg f32 1, f32 1"), "takes 1 operand"},
        {RETURNING("yield"), "takes at least 1 operand"},
        {RETURNING("%a: f32 = add i32 1, i32 1"), "the result cannot be f32"},
        {RETURNING("add i32 1, i32 1"), "the result cannot be void"},
        {RETURNING("%a: i32 = add i32 1, i64 1"), "operand 2 cannot be i64"},
        {RETURNING("%a: i1 = eq i32 1, i64 1"), "operand 2 cannot be i64"},
        {RETURNING(LOOP("next %s") "yield i32 0, %l"), "operand 2 cannot be void"},
        {RETURNING("%a: i32 = zext i32 1"), "the operand has the wrong width"},
        {RETURNING("%a: f32 = fconvert f32 1"), "the operand has the wrong width"},
        {RETURNING("%a: f32 = bitcast i64 1"), "the widths differ"},
        {RETURNING("touch i1 1, i64 0, i64 0, i64 0, i64 0 #4"), "each term takes four"},
        {RETURNING("yield i32 0, i1 0, i1 0"), "takes at most 2"},
        {RETURNING("reduce i32 0, i32 0, i32 0, i32 0"), "takes at most 3"},
        {0}};
    check_examples(air_verify, examples);
}

UNIT_TEST(numbers)
{
    static const struct example examples[] = {
        {RETURNING("%a: i32 = swrap i32 1"), "the width is out of range"},
        {RETURNING("%a: i32 = uwrap i32 1 #33"), "the width is out of range"},
        {RETURNING("%a: f32 = math f32 1 #1000"), "no such function"},
        {RETURNING("%a: f32 = math f32 1, f32 1"), "do not suit the function"},
        {RETURNING("%a: f32 = math f32 1, f64 1 #8"), "do not suit the function"},
        {RETURNING("%a: i64 = load ptr 0, i64 0 #4"), "the size does not suit"},
        {RETURNING("%a: i1 = load ptr 0, i64 0"), "the size does not suit"},
        {RETURNING("store ptr 0, i64 0, f32 0 #2"), "the size does not suit"},
        {RETURNING("store ptr 0, i64 0, i32 0 #2"), NULL},
        {KERNEL("%a: i32 = thread #3"), "the axis is not"},
        {RETURNING(LOOP("next %s") "%r: f32 = result %l #1"), "carries no such value"},
        {RETURNING(LOOP("next %s") "%r: i32 = result %l"), "has another type"},
        {RETURNING("%m = mark\n%r: i32 = result %m"), "the operand is not a loop"},
        {0}};
    check_examples(air_verify, examples);
}

UNIT_TEST(blocks_and_jumps)
{
    static const struct example examples[] = {
        {"air 1\nfunction \"f\" {\n}", "the body has no blocks"},
        {RETURNING("loop i32 1 {\n}"), "the body has no blocks"},
        {RETURNING("b:"), "a block is empty"},
        {RETURNING("mark\nb:"), "`mark`: nothing ends the block"},
        {RETURNING("return"), "more follows"},
        {RETURNING("jump -> b\nb:\njump -> b\nc:"), "not a later block"},
        {RETURNING("jump -> entry\nb:"), "the target is the first block"},
        {RETURNING(LOOP("jump -> out") "return\nout:"), "not a block of the same body"},
        {RETURNING("jump -> b\nb(%a: i32):"), "do not match the arguments"},
        {RETURNING("jump i32 1 -> b\nb:"), "do not match the arguments"},
        {RETURNING("jump i64 1 -> b\nb(%a: i32):"), "do not match the arguments"},
        {RETURNING("branch i1 1 -> b, c\nb:\nreturn\nc(%a: i32):"), "a branch has arguments"},
        {RETURNING("loop i64 1 {\nb(%i: i32):\nnext\n}"), "must take the index"},
        {RETURNING(LOOP("next %i")), "do not match the carried values"},
        {RETURNING(LOOP("break")), "do not match the carried values"},
        {RETURNING("next\nb:"), "stands outside a loop"},
        {RETURNING(LOOP("return")), "stands inside a loop"},
        {0}};
    check_examples(air_verify, examples);
}

UNIT_TEST(dominance)
{
    static const struct example examples[] = {
        {RETURNING("branch i1 1 -> b, c\nb:\n%a: f32 = fneg f32 1\njump -> c\nc:\nyield %a"),
         "operand 1 is not defined on every path"},
        {RETURNING(LOOP("next %s") "yield %s"), "is used outside its loop"},
        {RETURNING("jump -> b\nb:\n%a: f32 = fneg f32 1\nreturn\nunreached:\nyield %a"), NULL},
        {RETURNING("%a: f32 = fneg f32 1\n" LOOP("next %a") "%r: f32 = result %l\nyield %r"), NULL},
        {0}};
    check_examples(air_verify, examples);
}

UNIT_TEST(placement)
{
    static const struct example examples[] = {
        {RETURNING("%a: i32 = const"), "a constant lies in no block"},
        {RETURNING("%a: i32 = arg"), "first block takes no arguments"},
        {RETURNING("jump -> b\nb:\nmark\n%a: i32 = arg"), "must come first"},
        {RETURNING("jump -> b\nb:\n%a: ptr = private #4"), "belongs in the function's first block"},
        {RETURNING(LOOP("next %s") "mark\n%r: f32 = result %l"), "must directly follow its loop"},
        {RETURNING(LOOP("require i1 1\nnext %s")), "belongs at the top level"},
        {RETURNING("barrier"), "belongs in a kernel"},
        {0}};
    check_examples(air_verify, examples);
}

UNIT_TEST(kernels)
{
    static const struct example examples[] = {
        {KERNEL_NAMED("\"a b\" group 1 1 1", ""), "must be an identifier"},
        {KERNEL_NAMED("\"\" group 1 1 1", ""), "must be an identifier"},
        {KERNEL_NAMED("\"k\" group 1 0 1", ""), "at least 1 along each axis"},
        {KERNEL("require i1 1"), "does not belong in a kernel"},
        {KERNEL("%a: i1 = param"), "takes no i1"},
        {KERNEL("%a: i32 = param #1"), "numbered from 0"},
        {KERNEL("%a: i32 = param\n%b: i32 = param"), "numbered from 0"},
        {KERNEL("%a: ptr = bitcast i64 0"), "the only ptr values"},
        {KERNEL("%a: ptr = param\nstore %a, i64 0, %a #8"), "operand 3 is a ptr"},
        {KERNEL("store ptr 0, i64 0, i32 0 #4"), "operand 1 is a ptr"},
        {0}};
    check_examples(air_verify, examples);
}

UNIT_TEST(the_raw_form)
{
    static const struct example examples[] = {
        {RETURNING("%a: i1 = param\njump -> b\nb:\nbranch %a -> b, c\nc:"), NULL},
        {RETURNING("%a: f32 = fneg f32 1\njump -> b\nb:\nyield %a"), "comes from another block"},
        {RETURNING("jump i32 0 -> b\nb(%a: i32):"), "cannot appear before loops are found"},
        {RETURNING(LOOP("next %s")), "cannot appear before loops are found"},
        {0}};
    check_examples(air_verify_raw, examples);
}

UNIT_TEST(faults_that_only_a_pass_can_make)
{
    struct air_function *function = example_parse(RETURNING("%a: f32 = fneg f32 1\nyield %a"));
    struct air_function *other = air_function_new("other");
    struct air_value *negation = function->body.first->first, *user = negation->next;
    air_place(user, user->block, negation);
    check_fault(air_verify(function), "operand 1 is not an earlier value");
    air_remove(negation);
    check_fault(air_verify(function), "`yield %?`: operand 1 is not an earlier value");
    for (unsigned i = 0; i <= function->value_count; i++)
        user->operands[0] = air_constant(other, AIR_I32, i);
    check_fault(air_verify(function), "of this function");
    user->operands[0] = NULL;
    check_fault(air_verify(function), "operand 1 is missing");
    air_function_free(function);
    air_function_free(other);
}
