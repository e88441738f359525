#include "codegen/target/spirv/module.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

/* Every driver that reads a later version reads this one, and kernels need nothing newer. */
enum { VERSION = 0x010200 };

struct declaration {
    SpvOp op;
    SpvId type, id;
    struct words operands;
};

SpvId module_new_id(struct module *module)
{
    return ++module->last_id;
}

static void append(struct module *module, enum section section, struct words words)
{
    for (size_t i = 0; i < words.count; i++)
        VECTOR_PUSH(module->arena, module->sections[section], words.items[i]);
}

static void emit_parts(struct module *module, enum section section, SpvOp op, size_t count,
                       const struct words *parts)
{
    size_t length = 1;
    for (size_t i = 0; i < count; i++)
        length += parts[i].count;
    append(module, section, WORDS((uint32_t)length << SpvWordCountShift | op));
    for (size_t i = 0; i < count; i++)
        append(module, section, parts[i]);
}

void module_emit(struct module *module, enum section section, SpvOp op, struct words operands)
{
    emit_parts(module, section, op, 1, &operands);
}

void module_emit_text(struct module *module, enum section section, SpvOp op, struct words before,
                      const char *text, struct words after)
{
    size_t count = strlen(text) / sizeof(uint32_t) + 1;
    uint32_t *words = air_allocate(module->arena, count, sizeof *words);
    memcpy(words, text, strlen(text) + 1);
    emit_parts(module, section, op, 3, (struct words[]){before, {count, words}, after});
}

static SpvId emit_with_result(struct module *module, enum section section, SpvOp op, SpvId type,
                              struct words operands)
{
    SpvId id = module_new_id(module);
    emit_parts(module, section, op, 3, (struct words[]){{type ? 1 : 0, &type}, {1, &id}, operands});
    return id;
}

SpvId module_compute(struct module *module, SpvOp op, SpvId type, struct words operands)
{
    return emit_with_result(module, SECTION_CODE, op, type, operands);
}

SpvId module_add_variable(struct module *module, SpvStorageClass space, SpvId pointee)
{
    return emit_with_result(
        module, space == SpvStorageClassFunction ? SECTION_CODE : SECTION_GLOBALS, SpvOpVariable,
        module_pointer_type(module, space, pointee), WORDS(space));
}

static int compare_declarations(const void *left, const void *right)
{
    const struct declaration *one = left, *other = right;
    uint64_t keys[2][3] = {{one->op, one->type, one->operands.count},
                           {other->op, other->type, other->operands.count}};
    int order = memcmp(keys[0], keys[1], sizeof keys[0]);
    if (order != 0 || one->operands.count == 0)
        return order;
    return memcmp(one->operands.items, other->operands.items,
                  one->operands.count * sizeof(uint32_t));
}

/* Its id is 0 if it is new. */
static struct declaration *find_declaration(struct module *module, struct declaration wanted)
{
    struct declaration **known = tfind(&wanted, &module->declarations, compare_declarations);
    if (known)
        return *known;
    struct declaration *added = air_allocate(module->arena, 1, sizeof *added);
    uint32_t *operands = air_allocate(module->arena, wanted.operands.count + 1, sizeof *operands);
    for (size_t i = 0; i < wanted.operands.count; i++)
        operands[i] = wanted.operands.items[i];
    *added = wanted;
    added->operands.items = operands;
    if (!tsearch(added, &module->declarations, compare_declarations))
        abort();
    return added;
}

SpvId module_declare(struct module *module, SpvOp op, SpvId type, struct words operands)
{
    struct declaration *found =
        find_declaration(module, (struct declaration){op, type, 0, operands});
    if (!found->id)
        found->id = emit_with_result(module, SECTION_GLOBALS, op, type, operands);
    return found->id;
}

void module_require(struct module *module, SpvCapability capability)
{
    const word_list *listed = &module->sections[SECTION_CAPABILITIES];
    for (unsigned i = 1; i < listed->count; i += 2)
        if (listed->items[i] == capability)
            return;
    module_emit(module, SECTION_CAPABILITIES, SpvOpCapability, WORDS(capability));
}

/* A kernel's integers have no sign. */
SpvId module_integer_type(struct module *module, unsigned bits)
{
    if (bits != 32)
        module_require(module, bits == 8    ? SpvCapabilityInt8
                               : bits == 16 ? SpvCapabilityInt16
                                            : SpvCapabilityInt64);
    return module_declare(module, SpvOpTypeInt, 0, WORDS(bits, 0));
}

SpvId module_type(struct module *module, enum air_type type)
{
    if (type == AIR_VOID || type == AIR_I1)
        return module_declare(module, type == AIR_I1 ? SpvOpTypeBool : SpvOpTypeVoid, 0,
                              (struct words){0});
    if (!air_type_is_float(type))
        return module_integer_type(module, air_type_bits(type));
    if (type == AIR_F64)
        module_require(module, SpvCapabilityFloat64);
    return module_declare(module, SpvOpTypeFloat, 0, WORDS(air_type_bits(type)));
}

SpvId module_pointer_type(struct module *module, SpvStorageClass space, SpvId pointee)
{
    return module_declare(module, SpvOpTypePointer, 0, WORDS(space, pointee));
}

SpvId module_constant(struct module *module, enum air_type type, uint64_t bits)
{
    SpvOp op = type != AIR_I1 ? SpvOpConstant : bits ? SpvOpConstantTrue : SpvOpConstantFalse;
    uint32_t halves[] = {(uint32_t)bits, (uint32_t)(bits >> 32)};
    return module_declare(module, op, module_type(module, type),
                          (struct words){air_type_bits(type) / 32, halves});
}

SpvId module_value(struct module *module, const struct air_value *value)
{
    return value->op == AIR_CONST ? module_constant(module, value->type, value->number)
                                  : module->ids[value->id];
}

static void leave_to_arena(void *declaration)
{
    (void)declaration;
}

uint32_t *module_finish(struct module *module, size_t *word_count)
{
    const uint32_t header[] = {SpvMagicNumber, VERSION, 0, module->last_id + 1, 0};
    *word_count = sizeof header / sizeof *header;
    for (enum section section = 0; section < SECTION_COUNT; section++)
        *word_count += module->sections[section].count;
    uint32_t *words = malloc(*word_count * sizeof *words);
    if (!words)
        abort();
    uint32_t *end = mempcpy(words, header, sizeof header);
    for (enum section section = 0; section < SECTION_COUNT; section++)
        VECTOR_EACH(word, module->sections[section])
            *end++ = *word;
    tdestroy(module->declarations, leave_to_arena);
    air_function_free(module->arena);
    return words;
}
