/* Many slots, such as a factor or a time, are only handed on to the kernel. A launch that differs
   from an earlier one in those alone can reuse its plan. */
#ifndef ACCEL_PLAN_PAYLOAD_H
#define ACCEL_PLAN_PAYLOAD_H

#include "codegen/air/vector.h"
#include "codegen/plan/plan.h"

struct payload {
    VECTOR(unsigned) shaping_slots; /* all the others, on which the plan depends */
    air_values values;              /* of the host, that shape nothing */
};

/* For an analysed function, in whose memory the result lives. */
struct payload payload_find(struct air_function *function);

/* Brings an evaluated plan up to date with slots whose shaping ones, like the memory that it read,
   are as before. Returns false if it must be evaluated again. */
bool payload_refresh(const struct payload *payload, struct plan *plan, const uint64_t *slots);

/* `shaping` has room for the values of the shaping slots. */
void payload_copy_shaping(const struct payload *payload, const uint64_t *slots, uint64_t *shaping);
bool payload_has_shaping(const struct payload *payload, const uint64_t *slots,
                         const uint64_t *shaping);

#endif
