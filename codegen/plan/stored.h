/* What plan_new sets aside for evaluating a plan. */
#ifndef ACCEL_PLAN_STORED_H
#define ACCEL_PLAN_STORED_H

#include "codegen/air/vector.h"
#include "codegen/plan/rows.h"

enum { TOUCH_FIRST_TERM = 4, TERM_OPERANDS = 4 };

/* A plan, with the room that its arrays share. */
struct stored_plan {
    struct plan plan;
    struct air_function *arena;
    air_values params;
    bool needs_only_params;
    struct plan_touch *touches;
    struct plan_term *terms;
    int64_t *greatest; /* by id, for each `least` */
    struct row_finder rows;
    struct bounds *spans; /* by array, for plan_narrow */
};

static inline unsigned term_count(const struct air_value *touch)
{
    return (touch->operand_count - TOUCH_FIRST_TERM) / TERM_OPERANDS;
}

#endif
