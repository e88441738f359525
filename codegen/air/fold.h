/* Local identities, shared by the builder and the fold pass. */
#ifndef ACCEL_AIR_FOLD_H
#define ACCEL_AIR_FOLD_H

#include "codegen/air/build.h"

/* A simpler value equal to the pure, unpinned `value`, made with `builder` if need be; or null.
   May swap operands that commute, to put a constant last. */
struct air_value *air_fold(struct air_builder *builder, struct air_value *value);

/* A select of two i64 multiples of a power of two, as a multiple of a select; or null. */
struct air_value *air_factor_select(struct air_builder *builder, const struct air_value *select);

/* The condition that `value` negates, or null. */
struct air_value *air_negated(const struct air_value *value);

#endif
