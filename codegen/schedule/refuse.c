/* Refuses a kernel that a device cannot run, or would run with another answer. */
#include "codegen/air/atomic.h"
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

static const char *arithmetic_refusal(const struct draft *draft)
{
    AIR_EACH_NESTED(value, &draft->function->body) {
        if (!draft->limits->has_fp64 && involves(value, AIR_F64))
            return "it needs double, which the device lacks";
        if (!draft->limits->has_fp32_denormals && involves(value, AIR_F32) && calculates(value))
            return "it uses float, whose denormals the device flushes to zero";
        if (draft->limits->has_only_32_bit_atomics && air_is_wide_atomic(value))
            return air_format(draft->function,
                              "'%s' needs atomics of 64 bits, which the device lacks", value->text);
    }
    return NULL;
}

static const char *argument_refusal(const struct draft *draft)
{
    unsigned bytes = draft_argument_bytes(draft);
    if (bytes > draft->limits->max_argument_bytes)
        return air_format(draft->function,
                          "its variables need %u bytes of arguments, and the device takes %u",
                          bytes, draft->limits->max_argument_bytes);
    return NULL;
}

void step_check_limits(struct draft *draft)
{
    if (!draft->kernel->refusal)
        draft->kernel->refusal = arithmetic_refusal(draft);
    if (!draft->kernel->refusal)
        draft->kernel->refusal = argument_refusal(draft);
}
