/* A device is kept from divisions that trap, and is given all that a speculative load can reach.
   Host threads run the program's own code in its own memory, so the launch checks for them. */
#include "codegen/analysis/skipped.h"

#include "codegen/analysis/model.h"
#include "codegen/passes/passes.h"

static void flag_value(struct air_value *value)
{
    if (value->op == AIR_LOAD && air_operand(value, 0)->op != AIR_PRIVATE)
        value->flags |= AIR_IS_SKIPPED | AIR_IS_SPECULATIVE;
    else if (may_trap(value))
        value->flags |= AIR_IS_SKIPPED;
}

void flag_skipped(struct analysis *analysis)
{
    analysis->flow = air_find_flow(analysis->function, analysis->function);
    analysis->users = air_find_users(analysis->function);
    for (unsigned i = 0; i + 1 < analysis->loop->operand_count; i++) {
        air_values guarded = web_find_sway(analysis, i).guarded;
        VECTOR_EACH(value, guarded)
            flag_value(*value);
    }
}

bool skips_open_loop(const struct web *sway)
{
    VECTOR_EACH(value, sway->guarded)
        if ((*value)->op == AIR_LOOP && !air_loop_is_counted(*value))
            return true;
    return false;
}

static bool is_skipped_division(const struct air_value *value)
{
    return air_has(value, AIR_TRAPS) && (value->flags & AIR_IS_SKIPPED);
}

static bool is_signed(const struct air_value *division)
{
    return division->op == AIR_SDIV || division->op == AIR_SREM;
}

/* The least number traps when it is divided by -1. */
static struct air_value *may_have_bad_divisor(struct model *model, const struct air_value *division)
{
    struct poly divisor = linear_value(model, air_operand(division, 1));
    struct condition is_bad = equal(model, divisor, poly_constant(0));
    if (is_signed(division))
        is_bad = either(is_bad, equal(model, divisor, poly_constant(-1)));
    is_bad = both(condition_copy(context_of(model, division->block)->when), is_bad);
    return build_test(model,
                      without_atoms(model, with_definitions(model, is_bad, false).set, NULL));
}

bool check_skipped_divisions(struct analysis *analysis)
{
    struct air_builder host = host_builder(analysis);
    AIR_EACH_NESTED(value, &analysis->loop->body) {
        if (!is_skipped_division(value))
            continue;
        struct air_value *is_safe = air_not(&host, may_have_bad_divisor(analysis->model, value));
        struct air_value *check = air_add(&host, AIR_REQUIRE, AIR_VOID, 1, &is_safe);
        check->flags = AIR_IS_SKIPPED;
        check->text =
            "host threads might divide by zero or -1 where the sequential loop skips a division";
    }
    return true;
}

static struct air_value *build_safe_divisor(struct air_builder *builder,
                                            const struct air_value *division)
{
    struct air_value *divisor = air_binary_constant(builder, AIR_UMAX, air_operand(division, 1), 1);
    if (!is_signed(division))
        return divisor;
    int64_t least = air_signed(division->type, UINT64_C(1) << (air_type_bits(division->type) - 1));
    struct air_value *overflows =
        air_binary(builder, AIR_AND, air_binary_constant(builder, AIR_EQ, divisor, -1),
                   air_binary_constant(builder, AIR_EQ, air_operand(division, 0), least));
    return air_select(builder, overflows, air_constant(builder->function, division->type, 1),
                      divisor);
}

bool disarm_skipped_divisions(struct analysis *analysis)
{
    AIR_EACH_NESTED(value, &analysis->loop->body) {
        if (!is_skipped_division(value))
            continue;
        struct air_builder builder = air_before(analysis->function, value);
        value->operands[1] = build_safe_divisor(&builder, value);
    }
    return true;
}
