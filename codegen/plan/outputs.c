/* One walk in program order is enough, since a region that has been set stays so. */
#include "codegen/plan/outputs.h"

struct walk {
    const struct air_value *region;
    bool *may_start_unset; /* by block id */
    bool is_read_unset;
};

static bool may_end_unset(struct walk *walk, const struct air_body *body);

static bool may_leave_unset(struct walk *walk, const struct air_value *value)
{
    if (value->op == AIR_LOOP)
        return may_end_unset(walk, &value->body);
    if (value->operand_count < 2 || air_operand(value, 0) != walk->region)
        return true;
    bool sets = value->op == AIR_STORE && air_is_constant(air_operand(value, 1), 0) &&
                value->number == walk->region->number;
    walk->is_read_unset |= !sets;
    return !sets;
}

static bool may_end_unset(struct walk *walk, const struct air_body *body)
{
    bool is_counted = air_loop_is_counted(body->loop);
    bool ends_unset = is_counted && !air_is_constant(air_operand(body->loop, 0), 1);
    walk->may_start_unset[body->first->id] = true;
    AIR_EACH_BLOCK(block, body) {
        bool is_unset = walk->may_start_unset[block->id];
        AIR_EACH_VALUE(value, block)
            is_unset = is_unset && may_leave_unset(walk, value);
        for (unsigned i = 0; i < air_target_count(block); i++)
            walk->may_start_unset[block->last->targets[i]->id] |= is_unset;
        if (block->last->op == AIR_BREAK || (block->last->op == AIR_NEXT && is_counted))
            ends_unset |= is_unset;
    }
    return ends_unset;
}

bool output_is_set_first(struct air_function *function, const struct air_value *region)
{
    struct walk walk = {region, air_allocate(function, function->block_count, sizeof(bool)), false};
    may_end_unset(&walk, &air_outer_loop(function)->body);
    return !walk.is_read_unset;
}
