/* Adding instructions to a function. */
#ifndef ACCEL_AIR_BUILD_H
#define ACCEL_AIR_BUILD_H

#include "codegen/air/air.h"

/* New values go before `before`, or last in `block` if that is null. */
struct air_builder {
    struct air_function *function;
    struct air_block *block;
    struct air_value *before;
    air_position position;
};

struct air_builder air_before(struct air_function *function, struct air_value *value);
struct air_builder air_at_end(struct air_function *function, struct air_block *block);

/* Adds exactly this instruction, and returns it for the caller to complete. */
struct air_value *air_add(struct air_builder *builder, enum air_op op, enum air_type type,
                          unsigned operand_count, struct air_value *const *operands);
/* An instruction with a number and no operands: param, private, local, thread and the like. */
struct air_value *air_leaf(struct air_builder *builder, enum air_op op, enum air_type type,
                           uint64_t number);

/* The pure operations below are folded, so they may return a constant or an older value. */
struct air_value *air_compute(struct air_builder *builder, enum air_op op, enum air_type type,
                              unsigned flags, unsigned operand_count,
                              struct air_value *const *operands);
struct air_value *air_unary(struct air_builder *builder, enum air_op op, struct air_value *operand);
/* Arithmetic, comparisons and `offset`. */
struct air_value *air_binary(struct air_builder *builder, enum air_op op, struct air_value *left,
                             struct air_value *right);
struct air_value *air_binary_constant(struct air_builder *builder, enum air_op op,
                                      struct air_value *left, int64_t right);
struct air_value *air_select(struct air_builder *builder, struct air_value *condition,
                             struct air_value *if_true, struct air_value *if_false);
struct air_value *air_not(struct air_builder *builder, struct air_value *condition);
/* A conversion; the operand itself if it has that type. */
struct air_value *air_convert(struct air_builder *builder, enum air_op op, enum air_type type,
                              struct air_value *operand);
/* Between any two integer types, or from ptr. */
struct air_value *air_resize(struct air_builder *builder, enum air_type type, bool is_signed,
                             struct air_value *operand);
struct air_value *air_wrap(struct air_builder *builder, bool is_signed, unsigned bits,
                           struct air_value *operand);

struct air_value *air_load(struct air_builder *builder, enum air_type type, unsigned bytes,
                           struct air_value *region, struct air_value *offset);
struct air_value *air_store(struct air_builder *builder, unsigned bytes, struct air_value *region,
                            struct air_value *offset, struct air_value *value);

struct air_value *air_jump(struct air_builder *builder, struct air_block *target,
                           unsigned argument_count, struct air_value *const *arguments);
struct air_value *air_branch(struct air_builder *builder, struct air_value *condition,
                             struct air_block *if_true, struct air_block *if_false);
/* A loop whose body is one block that holds its arguments and nothing else. */
struct air_value *air_loop(struct air_builder *builder, struct air_value *count,
                           unsigned carried_count, struct air_value *const *initial);

/* Copies `value` to the builder's place, with its contents if it is a loop. `copies` is indexed
   by the ids of the function that `value` is in: it gives the stand-in for each operand and
   receives the new values. An operand with no entry stays as it is, unless it is a constant, which
   is made anew. `value` must not be a jump or a branch. */
struct air_value *air_copy(struct air_builder *builder, const struct air_value *value,
                           struct air_value **copies);

#endif
