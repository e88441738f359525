/* A SPIR-V module in the making: its sections, and the types and constants that it has so far. */
#ifndef ACCEL_SPIRV_MODULE_H
#define ACCEL_SPIRV_MODULE_H

#include "codegen/air/air.h"
#include "codegen/air/vector.h"

#include <spirv/unified1/spirv.h>

/* In the order that the specification wants. */
enum section {
    SECTION_CAPABILITIES,
    SECTION_PREAMBLE, /* imports, the memory model, the entry point and its modes */
    SECTION_NAMES,
    SECTION_DECORATIONS,
    SECTION_GLOBALS, /* types, constants and variables */
    SECTION_CODE,
    SECTION_COUNT
};

struct words {
    size_t count;
    const uint32_t *items;
};

#define WORDS(...)                                                                                 \
    ((struct words){sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t),                          \
                    (uint32_t[]){__VA_ARGS__}})

typedef VECTOR(uint32_t) word_list;

struct module {
    const struct air_function *kernel;
    struct air_function *arena;
    word_list sections[SECTION_COUNT];
    SpvId last_id, math_set;
    SpvId *ids;                    /* by value id */
    SpvId *offsets;                /* likewise, for a ptr param's second argument */
    word_list inputs, input_kinds; /* the built-in variables in use */
    void *declarations;            /* a search tree */
};

SpvId module_new_id(struct module *module);
void module_emit(struct module *module, enum section section, SpvOp op, struct words operands);
/* The operands are `before`, a string, and `after`. */
void module_emit_text(struct module *module, enum section section, SpvOp op, struct words before,
                      const char *text, struct words after);
/* Adds code that has a result, and returns that. */
SpvId module_compute(struct module *module, SpvOp op, SpvId type, struct words operands);

SpvId module_add_variable(struct module *module, SpvStorageClass space, SpvId pointee);

/* A type, or with `type` a constant. Equal ones are declared once. */
SpvId module_declare(struct module *module, SpvOp op, SpvId type, struct words operands);
void module_require(struct module *module, SpvCapability capability);

SpvId module_integer_type(struct module *module, unsigned bits);
/* Of any type but ptr. */
SpvId module_type(struct module *module, enum air_type type);
SpvId module_pointer_type(struct module *module, SpvStorageClass space, SpvId pointee);
SpvId module_constant(struct module *module, enum air_type type, uint64_t bits);
/* Of a constant, or of a value that has been computed. */
SpvId module_value(struct module *module, const struct air_value *value);

/* Frees the module, and returns its words. */
uint32_t *module_finish(struct module *module, size_t *word_count);

#endif
