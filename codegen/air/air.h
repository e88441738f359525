/* AIR: one typed SSA form for loops, launch plans and kernels.

   A function's body is a list of blocks. A `loop` instruction owns another such list, so loops
   nest and every list is free of cycles: a jump goes to a later block of its own list. Blocks take
   arguments in place of phi nodes. An instruction and its result are one struct air_value, and
   ops.def defines each operation.

   Only what the plugin first reads, before passes/structure.c finds the loops, may jump back. */
#ifndef ACCEL_AIR_H
#define ACCEL_AIR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum air_type { AIR_VOID, AIR_I1, AIR_I32, AIR_I64, AIR_F32, AIR_F64, AIR_PTR, AIR_TYPE_COUNT };

/* The most that one access moves. */
enum { AIR_WIDE_BYTES = 16 };

enum air_trait {
    AIR_PURE = 1 << 0,     /* has no effect and reads no memory */
    AIR_PINNED = 1 << 1,   /* never moved, nor merged with its like */
    AIR_TRAPS = 1 << 2,    /* pure, but must stay behind its guards on a device */
    AIR_COMMUTES = 1 << 3, /* its two operands may be swapped */
    AIR_READS = 1 << 4,    /* reads memory and has no effect */
    AIR_ENDS_BLOCK = 1 << 5,
    AIR_KERNEL = 1 << 6,
    AIR_PLAN = 1 << 7,
    AIR_NARROWS = 1 << 8,  /* keeps only its operand's low bits, in the same type */
    AIR_COMPARES = 1 << 9, /* two integers */
};

enum air_op {
#define AIR_OP(name, spelling, signature, traits) AIR_##name,
#include "codegen/air/ops.def"
#undef AIR_OP
    AIR_OP_COUNT
};

enum air_flag_bit {
#define AIR_FLAG(name, spelling) AIR_BIT_##name,
#include "codegen/air/flags.def"
#undef AIR_FLAG
    AIR_FLAG_COUNT
};

enum air_flag {
#define AIR_FLAG(name, spelling) AIR_IS_##name = 1 << AIR_BIT_##name,
#include "codegen/air/flags.def"
#undef AIR_FLAG
};

struct air_op_info {
    const char *spelling, *signature;
    unsigned traits;
};

extern const struct air_op_info air_ops[AIR_OP_COUNT];
extern const char *const air_flag_spellings[AIR_FLAG_COUNT];
extern const char *const air_type_spellings[AIR_TYPE_COUNT];

/* Who made a value, as a number that only the function's author interprets. 0 is nobody. */
typedef uint32_t air_position;

struct air_body {
    struct air_block *first, *last;
    struct air_value *loop; /* the owner; null for a function's body */
};

struct air_value {
    enum air_op op;
    enum air_type type;
    unsigned flags;
    unsigned id; /* unique in the function, and below its value_count */
    uint64_t number;
    const char *text;
    air_position position;
    unsigned operand_count;
    struct air_value **operands;  /* read these through air_operand */
    struct air_block *targets[2]; /* of a jump; of a branch, when true and when false */
    struct air_body body;         /* of a loop */
    struct air_block *block;
    struct air_value *previous, *next;
    struct air_value *replacement;
};

struct air_block {
    unsigned id; /* unique in the function, and below its block_count */
    struct air_body *body;
    struct air_block *previous, *next;
    struct air_value *first, *last;
};

struct air_function {
    const char *name;
    bool is_kernel;
    unsigned group[3]; /* the group size that a kernel must be launched with */
    struct air_body body;
    unsigned value_count, block_count;
    struct air_arena *arena;
    void *constants;
};

/* The current item may be removed or moved. Values added right after it are not visited. */
#define AIR_EACH_BLOCK(item, body)                                                                 \
    for (struct air_block *item = (body)->first, *item##_after;                                    \
         (item) && (item##_after = (item)->next, true); (item) = item##_after)
#define AIR_EACH_VALUE(item, block)                                                                \
    for (struct air_value *item = (block)->first, *item##_after;                                   \
         (item) && (item##_after = (item)->next, true); (item) = item##_after)
/* Every value of a body in program order; a loop comes before its contents. The current value
   may be removed unless it is a loop. */
#define AIR_EACH_NESTED(item, body)                                                                \
    for (struct air_value *item = air_first(body), *item##_after;                                  \
         (item) && (item##_after = air_following(item, body), true); (item) = item##_after)

/* ---- Functions. Everything in one is freed with it. Running out of memory aborts. ---- */

/* A function with one empty block. */
struct air_function *air_function_new(const char *name);
void air_function_free(struct air_function *function);
/* Zeroed memory and formatted text that live as long as the function. */
void *air_allocate(struct air_function *function, size_t count, size_t size);
__attribute__((format(printf, 2, 3))) const char *air_format(struct air_function *function,
                                                             const char *format, ...);

/* ---- Blocks ---- */

/* An empty block, placed after `after`, or last in `body` if that is null. */
struct air_block *air_block_new(struct air_function *function, struct air_body *body,
                                struct air_block *after);
void air_block_remove(struct air_block *block);
void air_block_move(struct air_block *block, struct air_body *body, struct air_block *after);
/* Moves `value` and all that follows it to a new block right after its own. Adds no jump. */
struct air_block *air_block_split(struct air_function *function, struct air_value *value);
unsigned air_target_count(const struct air_block *block);
unsigned air_argument_count(const struct air_block *block);
struct air_value *air_argument(const struct air_block *block, unsigned index);
struct air_value *air_add_argument(struct air_function *function, struct air_block *block,
                                   enum air_type type);
/* The first value that is not an argument, or null. */
struct air_value *air_after_arguments(const struct air_block *block);

/* ---- Values ---- */

/* A value in no block yet. With null `operands`, the caller fills them in. */
struct air_value *air_value_new(struct air_function *function, enum air_op op, enum air_type type,
                                unsigned operand_count, struct air_value *const *operands);
/* Puts `value` before `before`, or last in `block` if that is null, taking it from where it was. */
void air_place(struct air_value *value, struct air_block *block, struct air_value *before);
void air_remove(struct air_value *value);
/* Removes `value`; its users see `replacement` from now on. */
void air_replace(struct air_value *value, struct air_value *replacement);
/* What stands for `value` after any replacements. */
struct air_value *air_current(struct air_value *value);
struct air_value *air_operand(const struct air_value *value, unsigned index);
void air_append_operand(struct air_function *function, struct air_value *value,
                        struct air_value *operand);
bool air_has(const struct air_value *value, unsigned traits);
/* Whether it is a load or a store. */
bool air_is_access(const struct air_value *value);
/* An fadd or an fsub. */
bool air_is_float_sum(const struct air_value *value);
/* The first `host` instruction before the loop, or null. */
const struct air_value *air_host_cause(const struct air_function *function);

/* Equal constants are one value. */
struct air_value *air_constant(struct air_function *function, enum air_type type, uint64_t bits);
struct air_value *air_float_constant(struct air_function *function, enum air_type type,
                                     double number);
bool air_is_constant(const struct air_value *value, int64_t number);
unsigned air_type_bits(enum air_type type);
bool air_type_is_float(enum air_type type);
/* The bits that a type has room for, and the same read as a signed number. */
uint64_t air_truncate(enum air_type type, uint64_t bits);
int64_t air_signed(enum air_type type, uint64_t bits);

/* ---- Nesting ---- */

struct air_value *air_first(const struct air_body *body);
struct air_value *air_following(const struct air_value *value, const struct air_body *within);
/* The innermost loop around `value`, or null. */
struct air_value *air_enclosing_loop(const struct air_value *value);
bool air_is_inside(const struct air_value *value, const struct air_value *loop);
/* The first loop at the top level of a function, or null. */
struct air_value *air_outer_loop(const struct air_function *function);
struct air_value *air_loop_index(const struct air_value *loop);
struct air_value *air_loop_carried(const struct air_value *loop, unsigned index);
/* The `result` for carried value `index`, which is added if it is missing. */
struct air_value *air_loop_result(struct air_function *function, struct air_value *loop,
                                  unsigned index);
bool air_loop_is_counted(const struct air_value *loop);
bool air_loop_has_break(const struct air_value *loop);
/* Whether it is counted, and has one block that always goes on to the next iteration. */
bool air_loop_is_straight(const struct air_value *loop);
/* Whether there is a store anywhere in it. */
bool air_loop_stores(const struct air_value *loop);

#endif
