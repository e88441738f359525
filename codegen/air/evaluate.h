/* The meaning of each pure operation, for constant folding and for launch plans. */
#ifndef ACCEL_AIR_EVALUATE_H
#define ACCEL_AIR_EVALUATE_H

#include "codegen/air/air.h"

enum { AIR_MOST_EVALUATED_OPERANDS = 4 };

/* The bits of a pure, unpinned `value`, given its operands' bits. Never traps: division by 0 gives
   0, and the least number over -1 wraps around. Sets *overflowed if a `checked` operation
   overflows. */
uint64_t air_evaluate(const struct air_value *value, const uint64_t *operands, bool *overflowed);

union air_float_bits {
    float number;
    uint32_t bits;
};

union air_double_bits {
    double number;
    uint64_t bits;
};

static inline double air_to_double(enum air_type type, uint64_t bits)
{
    if (type == AIR_F32)
        return (union air_float_bits){.bits = (uint32_t)bits}.number;
    return (union air_double_bits){.bits = bits}.number;
}

static inline uint64_t air_from_double(enum air_type type, double number)
{
    if (type == AIR_F32)
        return (union air_float_bits){.number = (float)number}.bits;
    return (union air_double_bits){.number = number}.bits;
}

#endif
