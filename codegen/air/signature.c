/* Checks an instruction against its signature in ops.def, and what the comments there add. */
#include "codegen/air/signature.h"

#include "codegen/air/atomic.h"
#include "codegen/math/complex-functions.h"

#include <string.h>

enum {
    WORDS = 1 << AIR_I32 | 1 << AIR_I64,
    INTEGERS = WORDS | 1 << AIR_I1,
    FLOATS = 1 << AIR_F32 | 1 << AIR_F64,
    VALUES = INTEGERS | FLOATS | 1 << AIR_PTR,
};

static const unsigned char types_of_letter[128] = {
    ['v'] = 1 << AIR_VOID, ['b'] = 1 << AIR_I1,  ['w'] = 1 << AIR_I32,
    ['l'] = 1 << AIR_I64,  ['p'] = 1 << AIR_PTR, ['i'] = INTEGERS,
    ['f'] = FLOATS,        ['a'] = VALUES,       ['x'] = VALUES | 1 << AIR_VOID,
    ['I'] = WORDS,         ['B'] = INTEGERS,     ['F'] = FLOATS,
    ['A'] = VALUES,
};

/* `bound` holds the type that each capital stands for so far. */
static bool matches(unsigned char letter, enum air_type type, unsigned char bound[static 26])
{
    if (!(types_of_letter[letter] & 1U << type))
        return false;
    if (letter > 'Z')
        return true;
    if (bound[letter - 'A'] == AIR_VOID)
        bound[letter - 'A'] = (unsigned char)type;
    return bound[letter - 'A'] == type;
}

static const char *type_fault(const struct air_value *value, struct air_function *arena)
{
    const char *signature = air_ops[value->op].signature, *letters = signature + 2;
    unsigned fixed = (unsigned)strcspn(letters, "*");
    bool takes_more = letters[fixed] == '*';
    if (value->operand_count < fixed || (value->operand_count > fixed && !takes_more))
        return air_format(arena, "takes %s%u operand%s", takes_more ? "at least " : "", fixed,
                          fixed == 1 ? "" : "s");
    unsigned char bound[26] = {0};
    if (!matches(signature[0], value->type, bound))
        return air_format(arena, "the result cannot be %s", air_type_spellings[value->type]);
    for (unsigned i = 0; i < value->operand_count; i++) {
        enum air_type type = air_operand(value, i)->type;
        if (!matches(i < fixed ? letters[i] : 'a', type, bound))
            return air_format(arena, "operand %u cannot be %s", i + 1, air_type_spellings[type]);
    }
    return NULL;
}

static const char *access_fault(enum air_type type, uint64_t bytes)
{
    bool is_whole = type != AIR_I1 && bytes == air_type_bits(type) / 8;
    bool is_narrow = type == AIR_I32 && (bytes == 1 || bytes == 2);
    return is_whole || is_narrow ? NULL : "the size does not suit the type";
}

static const char *result_fault(const struct air_value *result)
{
    const struct air_value *loop = air_operand(result, 0);
    if (loop->op != AIR_LOOP)
        return "the operand is not a loop";
    if (result->number >= loop->operand_count - 1)
        return "the loop carries no such value";
    enum air_type carried = air_operand(loop, (unsigned)result->number + 1)->type;
    return result->type == carried ? NULL : "the carried value has another type";
}

static const char *unless(bool holds, const char *fault)
{
    return holds ? NULL : fault;
}

static const char *math_fault(const struct air_value *call)
{
    bool is_real = call->op == AIR_MATH;
    if (call->number >= (is_real ? MATH_FUNCTION_COUNT : 2 * COMPLEX_FUNCTION_COUNT))
        return "there is no such function";
    bool suit = call->operand_count == (is_real ? math_operand_count(call->number)
                                                : complex_operand_count(call->number / 2));
    for (unsigned i = 0; i < call->operand_count; i++)
        suit &= air_operand(call, i)->type == call->type;
    return unless(suit, "the operands do not suit the function");
}

static const char *wide_fault(const struct air_value *access)
{
    bool suit =
        access->type == AIR_VOID && access->operand_count == (access->op == AIR_LOAD ? 2 : 6);
    for (unsigned i = 2; i < access->operand_count; i++)
        suit &= air_operand(access, i)->type == AIR_I32;
    return unless(suit && !(access->flags & (AIR_IS_ATOMIC | AIR_IS_ADDS)),
                  "16 bytes move as four i32s");
}

static const char *part_fault(const struct air_value *part)
{
    enum air_op source = air_operand(part, 0)->op;
    return unless((source == AIR_LOAD || source == AIR_MMA) && part->number < 4,
                  "the operand has no such part");
}

static const char *store_fault(const struct air_value *store)
{
    enum air_type type = air_operand(store, 2)->type;
    if (store->number == AIR_WIDE_BYTES)
        return wide_fault(store);
    if (!air_is_atomic(store) && (store->type != AIR_VOID || store->operand_count > 3))
        return "takes 3 operands and has no result, unless it is atomic";
    if (!air_is_atomic(store))
        return access_fault(type, store->number);
    if (store->operand_count < 4 || air_operand(store, 3)->op != AIR_CONST ||
        air_operand(store, 3)->number >= ATOMIC_KIND_COUNT)
        return "there is no such atomic";
    struct atomic_change change = air_atomic_change(store);
    if (store->operand_count != 4U + (change.kind == ATOMIC_COMPARE) || store->type != type ||
        (change.expected && change.expected->type != type) || type == AIR_PTR ||
        (air_type_is_float(type) && change.kind != ATOMIC_ADD))
        return "the operands do not suit the atomic";
    return access_fault(type, store->number);
}

static const char *detail_fault(const struct air_value *value)
{
    unsigned bits = air_type_bits(value->type);
    unsigned source_bits = value->operand_count ? air_type_bits(air_operand(value, 0)->type) : 0;
    switch (value->op) {
    case AIR_SWRAP:
    case AIR_UWRAP:
        return unless(value->number >= 1 && value->number <= bits, "the width is out of range");
    case AIR_ZEXT:
    case AIR_FCONVERT:
        return unless(value->op == AIR_ZEXT ? bits > source_bits : bits != source_bits,
                      "the operand has the wrong width");
    case AIR_BITCAST:
        return unless(bits == source_bits, "the widths differ");
    case AIR_MATH:
    case AIR_COMPLEX:
        return math_fault(value);
    case AIR_LOAD:
        return value->number == AIR_WIDE_BYTES ? wide_fault(value)
                                               : access_fault(value->type, value->number);
    case AIR_PART:
        return part_fault(value);
    case AIR_STORE:
        return store_fault(value);
    case AIR_RESULT:
        return result_fault(value);
    case AIR_THREAD:
    case AIR_GROUP:
    case AIR_GROUPS:
        return unless(value->number < 3, "the axis is not 0, 1 or 2");
    case AIR_AT:
        return unless(value->number >= 1 && value->number <= INT64_MAX, "the step is out of range");
    case AIR_TOUCH:
        return unless(value->operand_count % 4 == 0, "each term takes four operands");
    case AIR_YIELD:
        return unless(value->operand_count <= 2, "takes at most 2 operands");
    case AIR_REDUCE:
        return unless(value->operand_count <= 3, "takes at most 3 operands");
    default:
        return NULL;
    }
}

const char *air_signature_fault(const struct air_value *value, struct air_function *arena)
{
    const char *fault = type_fault(value, arena);
    return fault ? fault : detail_fault(value);
}
