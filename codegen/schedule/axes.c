/* Neighbouring threads on axis 0 should touch neighbouring bytes. A level's cost is the memory
   traffic that one step along it causes. The cheapest level gets axis 0, the next gets axis 1, and
   the others share axis 2. */
#include "codegen/schedule/axes.h"

enum { CACHE_LINE_BYTES = 128, WRITE_WEIGHT = 2 };
enum { TOUCH_FIRST_TERM = 4, TOUCH_TERM_OPERANDS = 4 };

static uint64_t step_cost(int64_t stride, bool writes)
{
    uint64_t bytes = stride < 0 ? -(uint64_t)stride : (uint64_t)stride;
    return (bytes < CACHE_LINE_BYTES ? bytes : CACHE_LINE_BYTES) * (writes ? WRITE_WEIGHT : 1);
}

/* Of two levels that cost the same, the inner one goes first. */
static void rank_levels(const uint64_t *costs, struct kernel_variant *variant)
{
    for (unsigned level = 0; level < variant->parallel_levels; level++) {
        unsigned rank = 0;
        for (unsigned other = 0; other < variant->parallel_levels; other++)
            rank +=
                variant->axis_of_level[other] != NO_AXIS &&
                (costs[other] < costs[level] || (costs[other] == costs[level] && other > level));
        if (variant->axis_of_level[level] != NO_AXIS)
            variant->axis_of_level[level] = (uint8_t)(rank < 2 ? rank : 2);
    }
}

static void add_costs(const struct plan_touch *touch, uint64_t *costs)
{
    for (unsigned i = 0; i < touch->term_count && !touch->held; i++)
        if (touch->terms[i].level != PLAN_NO_LEVEL)
            costs[touch->terms[i].level] += step_cost(touch->terms[i].stride, touch->writes);
}

void axes_choose(const struct plan *plan, struct kernel_variant *variant)
{
    uint64_t costs[PLAN_MAX_LEVELS] = {0};
    for (unsigned i = 0; i < plan->array_count; i++)
        for (unsigned j = 0; j < plan->arrays[i].touch_count; j++)
            add_costs(&plan->arrays[i].touches[j], costs);
    for (unsigned level = 0; level < variant->parallel_levels; level++)
        if (plan->counts[level] == 1)
            costs[level] = UINT64_MAX;
    rank_levels(costs, variant);
}

static void add_guessed_costs(const struct air_value *touch, uint64_t *costs)
{
    for (unsigned i = TOUCH_FIRST_TERM; i + 1 < touch->operand_count; i += TOUCH_TERM_OPERANDS) {
        const struct air_value *level = air_operand(touch, i), *stride = air_operand(touch, i + 1);
        int64_t bytes = stride->op == AIR_CONST ? (int64_t)stride->number : CACHE_LINE_BYTES;
        if (level->number < PLAN_MAX_LEVELS)
            costs[level->number] += step_cost(bytes, touch->flags & AIR_IS_WRITES);
    }
}

void axes_guess(const struct plan *plan, struct kernel_variant *variant)
{
    uint64_t costs[PLAN_MAX_LEVELS] = {0};
    AIR_EACH_VALUE(value, plan->function->body.first)
        if (value->op == AIR_TOUCH && !(value->flags & AIR_IS_HELD))
            add_guessed_costs(value, costs);
    rank_levels(costs, variant);
}
