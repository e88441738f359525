/* Each lane folds every so many iterations. All lanes then merge their totals, so each has the
   result. */
#include "codegen/schedule/blocking/ways.h"
#include "codegen/schedule/gather.h"

void prepare_spread_loops(struct jam *jam)
{
    AIR_EACH_VALUE(loop, jam->kernel->body.first) {
        const struct folds *folds =
            loop->op == AIR_LOOP ? folds_find(jam->function, loop, jam->function) : NULL;
        if (folds && folds->has_order)
            gather_prepare(jam->function, loop, folds);
    }
}

static air_values fold_own_share(struct jam *jam, const struct air_value *loop, air_values start)
{
    struct air_builder *builder = &jam->builder;
    unsigned lanes = jam->blocking->lanes;
    struct air_value *count = jam_copy_of(jam, air_operand(loop, 0), 0);
    struct air_value *lane = air_resize(builder, count->type, false, jam_lane(jam));
    struct air_value *has_more =
        air_binary(builder, AIR_ULT, lane, air_binary_constant(builder, AIR_AND, count, lanes - 1));
    struct air_value *share = air_binary(
        builder, AIR_ADD, air_binary_constant(builder, AIR_LSHR, count, __builtin_ctz(lanes)),
        air_resize(builder, count->type, false, has_more));
    struct jammed_loop open = jam_open(jam, loop, share, start);
    struct air_value *index = air_binary(
        builder, AIR_ADD, air_binary_constant(builder, AIR_MUL, open.index, lanes), lane);
    return jam_close(jam, open, jam_iteration(jam, loop, index, open.state, NULL));
}

/* Only the first lane has such a value. */
static bool needs_owner(const struct jam *jam, const struct air_value *value,
                        const struct air_value *loop)
{
    for (unsigned i = 0; i < value->operand_count; i++)
        if ((jam->variation[air_operand(value, i)->id] & IS_OWNERS) &&
            !air_is_inside(air_operand(value, i), loop))
            return true;
    return false;
}

/* All lanes must reach the barriers, and be able to do what the loop does. */
static const struct folds *find_folds(struct jam *jam, const struct air_value *loop)
{
    if (!(jam->variation[loop->id] & IS_ENTERED) || air_enclosing_loop(loop) != jam->kernel ||
        air_is_constant(air_operand(loop, 0), 1))
        return NULL;
    AIR_EACH_NESTED(value, &loop->body)
        if ((value->op != AIR_ARG && (jam->variation[value->id] & IS_GUARDED)) ||
            needs_owner(jam, value, loop))
            return NULL;
    const struct folds *folds = folds_find(jam->function, loop, jam->function);
    return folds && folds->has_order && needs_owner(jam, loop, loop) ? NULL : folds;
}

bool write_spread_loop(struct jam *jam, struct air_value *value)
{
    const struct folds *folds = find_folds(jam, value);
    struct lanes lanes = {jam->thread, jam_lane_pitch(jam), jam->blocking->lanes};
    if (!folds || !jam_take_local(jam, gather_local_bytes(jam->function, folds, lanes.count)))
        return false;
    air_values initial = jam_initial_state(jam, value);
    air_values own = fold_own_share(jam, value, gather_start(jam->function, folds, initial));
    jam_set_results(jam, value,
                    gather_merge(&jam->builder, folds, initial,
                                 gather_totals(&jam->builder, folds, own, lanes)));
    return true;
}
