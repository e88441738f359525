/* A device is kept from dividing by zero, and is given all that a speculative load can reach.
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

static struct air_value *may_divide_by_zero(struct model *model, const struct air_value *division)
{
    struct condition by_zero =
        both(condition_copy(context_of(model, division->block)->when),
             equal(model, linear_value(model, air_operand(division, 1)), poly_constant(0)));
    by_zero = with_definitions(model, by_zero, false);
    return build_test(model, without_atoms(model, by_zero.set, NULL));
}

bool check_skipped_divisions(struct analysis *analysis)
{
    struct air_builder host = host_builder(analysis);
    AIR_EACH_NESTED(value, &analysis->loop->body) {
        if (!is_skipped_division(value))
            continue;
        struct air_value *is_safe = air_not(&host, may_divide_by_zero(analysis->model, value));
        struct air_value *check = air_add(&host, AIR_REQUIRE, AIR_VOID, 1, &is_safe);
        check->flags = AIR_IS_SKIPPED;
        check->text =
            "host threads might divide by zero where the sequential loop skips a division";
    }
    return true;
}

bool disarm_skipped_divisions(struct analysis *analysis)
{
    AIR_EACH_NESTED(value, &analysis->loop->body) {
        if (!is_skipped_division(value))
            continue;
        struct air_builder builder = air_before(analysis->function, value);
        value->operands[1] = air_binary_constant(&builder, AIR_UMAX, air_operand(value, 1), 1);
    }
    return true;
}
