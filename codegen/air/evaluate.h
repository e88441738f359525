/* The meaning of each pure operation, for constant folding and for launch plans. */
#ifndef ACCEL_AIR_EVALUATE_H
#define ACCEL_AIR_EVALUATE_H

#include "codegen/air/air.h"

enum { AIR_MOST_EVALUATED_OPERANDS = 4 };

/* The bits of a pure, unpinned `value`, given its operands' bits. Never traps: a division that C
   leaves undefined gives 0. Sets *overflowed if a `checked` operation overflows. */
uint64_t air_evaluate(const struct air_value *value, const uint64_t *operands, bool *overflowed);

double air_to_double(enum air_type type, uint64_t bits);
uint64_t air_from_double(enum air_type type, double number);

#endif
