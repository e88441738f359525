/* An atomic is a `store` with the flag `atomic`, so that all which respects writes respects it:

       old = store region, offset, operand, kind[, expected]

   It gives what a load would have given just before. Only ATOMIC_ADD takes floats. */
#ifndef ACCEL_AIR_ATOMIC_H
#define ACCEL_AIR_ATOMIC_H

#include "codegen/air/build.h"

enum atomic_kind {
    ATOMIC_LOAD, /* changes nothing; its operand is 0 */
    ATOMIC_EXCHANGE,
    ATOMIC_COMPARE, /* stores its operand if it finds `expected` */
    ATOMIC_ADD,
    ATOMIC_AND,
    ATOMIC_OR,
    ATOMIC_XOR,
    ATOMIC_NAND,
    ATOMIC_KIND_COUNT
};

struct atomic_change {
    enum atomic_kind kind;
    struct air_value *operand;
    struct air_value *expected; /* null but for ATOMIC_COMPARE */
};

struct air_value *air_atomic(struct air_builder *builder, unsigned bytes, struct air_value *region,
                             struct air_value *offset, struct atomic_change change);
/* Another atomic on what `access` reaches, with its name and its order. */
struct air_value *air_atomic_like(struct air_builder *builder, const struct air_value *access,
                                  struct atomic_change change);

bool air_is_atomic(const struct air_value *value);
bool air_is_atomic_of(const struct air_value *value, enum atomic_kind kind);
/* Whether it is an atomic of 8 bytes, or a store with the flag `adds` of as many. */
bool air_is_wide_atomic(const struct air_value *value);
struct atomic_change air_atomic_change(const struct air_value *atomic);

/* Computes what the change leaves where it found `old`. */
struct air_value *air_atomic_outcome(struct air_builder *builder, struct atomic_change change,
                                     struct air_value *old);

/* Replaces an atomic by a load and a store. */
void air_make_plain(struct air_function *function, struct air_value *atomic);

/* Whether another order of its atomics could give a function other results. */
bool air_shows_order_of_atomics(const struct air_function *function);

#endif
