/* Refuses a kernel that a device cannot run, or would run with another answer. */
#include "codegen/air/atomic.h"
#include "codegen/schedule/nest.h"
#include "codegen/schedule/steps.h"

static bool involves(const struct air_value *value, enum air_type type)
{
    bool found = value->type == type;
    for (unsigned i = 0; i < value->operand_count; i++)
        found |= air_operand(value, i)->type == type;
    return found;
}

/* Whether the operation looks at the numbers, and does not merely pass their bits on. */
static bool calculates(const struct air_value *value)
{
    return air_has(value, AIR_PURE) && !air_has(value, AIR_PINNED) && value->op != AIR_SELECT &&
           value->op != AIR_BITCAST;
}

/* Keeps the first cause. */
static void refuse(struct draft *draft, const char *cause, const char *remedy)
{
    if (draft->kernel->refusal)
        return;
    draft->kernel->refusal = cause;
    draft->kernel->remedy = remedy;
}

static void check_data_model(struct draft *draft)
{
    if (draft->limits->has_other_byte_order)
        refuse(draft, "the device's byte order is not the host's", NULL);
    if (draft->limits->has_only_32_bit_integers)
        refuse(draft, "the device lacks integers of 64 bits, which every kernel needs", NULL);
}

static void check_doubles(struct draft *draft)
{
    bool has_double = false;
    AIR_EACH_NESTED(value, &draft->function->body) {
        if (!involves(value, AIR_F64))
            continue;
        has_double = true;
        if (value->text && value->op != AIR_MATH)
            refuse(draft,
                   air_format(draft->function, "'%s' needs double, which the device lacks",
                              value->text),
                   "use float, or choose another device");
    }
    if (has_double)
        refuse(draft, "it computes in double, which the device lacks",
               "write 0.1f and sinf for 0.1 and sin, divide complex floats under "
               "-fcx-fortran-rules, or choose another device");
}

static void check_floats(struct draft *draft)
{
    bool may_flush = nest_level_loop(draft->plan->function, 0)->flags & AIR_IS_FAST_MATH;
    AIR_EACH_NESTED(value, &draft->function->body) {
        if (!involves(value, AIR_F32) || !calculates(value))
            continue;
        if (draft->limits->has_nonstandard_fp32)
            refuse(draft,
                   "it uses float, for which the device lacks rounding to nearest, or infinities "
                   "and NaNs",
                   NULL);
        if (!draft->limits->has_fp32_denormals && !may_flush)
            refuse(draft, "it uses float, whose denormals the device flushes to zero",
                   "allow that with -ffast-math, or choose another device");
    }
}

static void check_wide_atomics(struct draft *draft)
{
    AIR_EACH_NESTED(value, &draft->function->body)
        if (air_is_wide_atomic(value))
            refuse(draft,
                   air_format(draft->function,
                              "'%s' needs atomics of 64 bits, which the device lacks", value->text),
                   "use a type of 32 bits, or choose another device");
}

static void check_arguments(struct draft *draft)
{
    unsigned bytes = draft_argument_bytes(draft);
    if (bytes > draft->limits->max_argument_bytes)
        refuse(draft,
               air_format(draft->function,
                          "its variables need %u bytes of arguments, and the device takes %u",
                          bytes, draft->limits->max_argument_bytes),
               NULL);
}

void step_check_limits(struct draft *draft)
{
    check_data_model(draft);
    if (!draft->limits->has_fp64)
        check_doubles(draft);
    check_floats(draft);
    if (draft->limits->has_only_32_bit_atomics)
        check_wide_atomics(draft);
    check_arguments(draft);
}
