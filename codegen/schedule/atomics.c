/* Devices have atomics on integers of 4 and 8 bytes, but no `nand`, and only some add floats. The
   rest become loops that compare and exchange the word around them. */
#include "codegen/air/atomic.h"
#include "codegen/air/vector.h"
#include "codegen/schedule/steps.h"

enum { WORD_BYTES = 4 };

/* A GPU's atomic addition of floats flushes denormals. With an addend of this size or more, one in
   memory is lost to rounding anyway, and no sum is one. */
static const double least_native_addend = 0x1p-100;

/* The aligned integer that holds what an atomic reaches. */
struct word {
    struct air_value access; /* stands in no block */
    enum air_type type;
    struct air_value *shift; /* of a narrow element, in bits; else null */
};

/* An array has the same alignment on the device as on the host, up to 16. Rows lie at offsets from
   the start of a buffer. */
static struct air_value *host_address(struct draft *draft, const struct air_value *region)
{
    if (region->op != AIR_PARAM)
        return air_constant(draft->function, AIR_I64, 0);
    struct kernel_argument argument = draft->kernel->arguments[region->number];
    if (argument.kind != KERNEL_ARRAY || draft->plan->arrays[argument.index].has_rows)
        return air_constant(draft->function, AIR_I64, 0);
    const struct plan_array *array = &draft->plan->arrays[argument.index];
    struct air_builder entry = air_before(draft->function, draft->function->body.first->first);
    return draft_add_argument(
        draft, &entry, (struct kernel_argument){KERNEL_SCALAR, AIR_I64, array->region->id}, NULL);
}

static struct word word_around(struct draft *draft, struct air_builder *builder,
                               const struct air_value *atomic)
{
    struct word word = {*atomic, .type = atomic->number > WORD_BYTES ? AIR_I64 : AIR_I32};
    if (atomic->number >= WORD_BYTES)
        return word;
    struct air_value *region = air_operand(atomic, 0), *offset = air_operand(atomic, 1);
    struct air_value *address = air_binary(builder, AIR_ADD, host_address(draft, region), offset);
    struct air_value *skipped = air_binary_constant(builder, AIR_AND, address, WORD_BYTES - 1);
    word.access.number = WORD_BYTES;
    word.access.operands = air_allocate(draft->function, 2, sizeof(struct air_value *));
    word.access.operands[0] = region;
    word.access.operands[1] = air_binary(builder, AIR_SUB, offset, skipped);
    word.shift =
        air_binary_constant(builder, AIR_MUL, air_resize(builder, AIR_I32, false, skipped), 8);
    return word;
}

static struct air_value *element_of(struct air_builder *builder, const struct word *word,
                                    const struct air_value *atomic, struct air_value *bits)
{
    if (!word->shift)
        return air_convert(builder, AIR_BITCAST, atomic->type, bits);
    return air_wrap(builder, false, 8 * (unsigned)atomic->number,
                    air_binary(builder, AIR_LSHR, bits, word->shift));
}

static struct air_value *changed_word(struct air_builder *builder, const struct word *word,
                                      const struct air_value *atomic, struct air_value *bits)
{
    struct air_value *old = element_of(builder, word, atomic, bits);
    struct air_value *outcome = air_atomic_outcome(builder, air_atomic_change(atomic), old);
    if (!word->shift)
        return air_convert(builder, AIR_BITCAST, word->type, outcome);
    struct air_value *flipped = air_wrap(builder, false, 8 * (unsigned)atomic->number,
                                         air_binary(builder, AIR_XOR, old, outcome));
    return air_binary(builder, AIR_XOR, bits, air_binary(builder, AIR_SHL, flipped, word->shift));
}

/* Leaves the builder's loop if the two are equal. Otherwise the builder goes on, in a new block. */
static void break_if_equal(struct air_builder *builder, struct air_value *one,
                           struct air_value *other)
{
    struct air_block *equal = air_block_new(builder->function, builder->block->body, NULL);
    struct air_block *rest = air_block_new(builder->function, builder->block->body, NULL);
    air_branch(builder, air_binary(builder, AIR_EQ, one, other), equal, rest);
    builder->block = equal;
    air_add(builder, AIR_BREAK, AIR_VOID, 1, &one);
    builder->block = rest;
}

/* Returns the old value. */
static struct air_value *emulate(struct draft *draft, struct air_builder *builder,
                                 const struct air_value *atomic)
{
    struct air_function *function = draft->function;
    struct word word = word_around(draft, builder, atomic);
    struct air_value *seen = air_atomic_like(
        builder, &word.access,
        (struct atomic_change){ATOMIC_LOAD, .operand = air_constant(function, word.type, 0)});
    struct air_value *loop =
        air_loop(builder, air_constant(function, AIR_I64, UINT64_MAX), 1, &seen);
    struct air_builder body = air_at_end(function, loop->body.first);
    struct air_value *expected = air_loop_carried(loop, 0);
    struct air_value *wanted = changed_word(&body, &word, atomic, expected);
    break_if_equal(&body, expected, wanted);
    seen = air_atomic_like(&body, &word.access,
                           (struct atomic_change){ATOMIC_COMPARE, wanted, expected});
    break_if_equal(&body, expected, seen);
    air_add(&body, AIR_NEXT, AIR_VOID, 1, &seen);
    return element_of(builder, &word, atomic, air_loop_result(function, loop, 0));
}

static void keep_denormals(struct draft *draft, struct air_value *atomic)
{
    struct air_function *function = draft->function;
    struct air_builder builder = air_at_end(function, atomic->block);
    struct air_block *after = air_block_split(function, atomic);
    struct air_block *tiny = air_block_new(function, after->body, builder.block);
    struct air_block *usual = air_block_new(function, after->body, builder.block);
    struct air_value *size = air_unary(&builder, AIR_FABS, air_operand(atomic, 2));
    struct air_value *least = air_float_constant(function, AIR_F32, least_native_addend);
    air_branch(&builder, air_binary(&builder, AIR_FLT, size, least), tiny, usual);
    builder.block = usual;
    struct air_value *old = air_atomic_like(&builder, atomic, air_atomic_change(atomic));
    air_jump(&builder, after, 1, &old);
    builder.block = tiny;
    old = emulate(draft, &builder, atomic);
    air_jump(&builder, after, 1, &old);
    air_replace(atomic, air_add_argument(function, after, AIR_F32));
}

static bool is_lacking(const struct draft *draft, const struct air_value *atomic)
{
    return atomic->number < WORD_BYTES || air_is_atomic_of(atomic, ATOMIC_NAND) ||
           (air_type_is_float(atomic->type) && !draft->limits->has_float_atomics);
}

void step_lower_atomics(struct draft *draft)
{
    air_values atomics = {0};
    AIR_EACH_NESTED(value, &draft->function->body)
        if (air_is_atomic(value))
            VECTOR_PUSH(draft->function, atomics, value);
    VECTOR_EACH(atomic, atomics) {
        struct air_builder builder = air_before(draft->function, *atomic);
        /* A routine may have been given a pointer to its caller's own variable. */
        if (air_operand(*atomic, 0)->op == AIR_PRIVATE)
            air_make_plain(draft->function, *atomic);
        else if (is_lacking(draft, *atomic))
            air_replace(*atomic, emulate(draft, &builder, *atomic));
        else if ((*atomic)->type == AIR_F32)
            keep_denormals(draft, *atomic);
    }
}
