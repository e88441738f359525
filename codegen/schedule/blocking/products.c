/* A staged loop keeps the order of its iterations:

       fetch the first stage into registers
       for each whole stage: store it in one half; fetch the next; barrier; run from that half
       run what is left from global memory

   The barrier keeps a device's compiler from putting the fetch off until its use. */
#include "codegen/schedule/blocking/matrices.h"
#include "codegen/schedule/blocking/ways.h"
#include "codegen/schedule/registers.h"

static void read_panel(struct jam *jam, const struct panels *panels, const struct panel *panel,
                       struct air_value *half, unsigned step)
{
    unsigned axis = panel->axis, pitch = axis == 0 ? 1 : jam->blocking->copies[0];
    struct air_value *offset = panel_offset(
        jam, panels, panel, half, air_constant(jam->function, AIR_I32, 0), jam->places[axis]);
    for (unsigned i = 0; i < jam->blocking->copies[axis]; i++)
        jam_set(jam, panel->value, i * pitch,
                panel_load(jam, panel, offset, step, jam_distance(jam, axis, i)));
}

static air_values run_stage(struct jam *jam, const struct panels *panels, struct air_value *first,
                            struct air_value *half, air_values state)
{
    if (matrices_can_multiply(jam, panels))
        return matrices_multiply(jam, panels, half, state);
    for (unsigned step = 0; step < panels->depth; step++) {
        for (unsigned i = 0; i < panels->count; i++)
            read_panel(jam, panels, &panels->items[i], half, step);
        state = jam_iteration(jam, panels->loop,
                              air_binary_constant(&jam->builder, AIR_ADD, first, step), state,
                              panels->is_covered);
    }
    return state;
}

static air_values joined(struct jam *jam, air_values first, air_values second)
{
    air_values both = {0};
    VECTOR_EACH(value, first)
        VECTOR_PUSH(jam->function, both, *value);
    VECTOR_EACH(value, second)
        VECTOR_PUSH(jam->function, both, *value);
    return both;
}

/* The last stage fetches itself again, which is harmless. */
static air_values run_stages(struct jam *jam, const struct panels *panels, struct air_value *stages,
                             air_values state, air_values share)
{
    struct air_builder *builder = &jam->builder;
    struct air_value *last = air_binary_constant(builder, AIR_ADD, stages, -1);
    struct jammed_loop open = jam_open(jam, panels->loop, stages, joined(jam, state, share));
    struct air_value *next =
        air_binary(builder, AIR_UMIN, air_binary_constant(builder, AIR_ADD, open.index, 1), last);
    struct air_value *half =
        air_binary_constant(builder, AIR_AND, air_resize(builder, AIR_I32, false, open.index), 1);
    panels_store(jam, panels, half, (air_values){open.state.items + state.count, share.count});
    share =
        panels_fetch(jam, panels, air_binary_constant(builder, AIR_MUL, next, panels->depth), NULL);
    jam_barrier(jam);
    state = run_stage(jam, panels, air_binary_constant(builder, AIR_MUL, open.index, panels->depth),
                      half, (air_values){open.state.items, state.count});
    state.items = jam_close(jam, open, joined(jam, state, share)).items;
    jam_barrier(jam); /* the loop may be reached again */
    return state;
}

static bool has_entered_loop(const struct jam *jam, const struct air_value *loop)
{
    AIR_EACH_VALUE(value, loop->body.first)
        if (jam->variation[value->id] & IS_ENTERED)
            return true;
    return false;
}

bool write_staged_loop(struct jam *jam, struct air_value *value)
{
    struct panels panels;
    if (!(jam->variation[value->id] & IS_ENTERED) || !loop_surely_runs(jam->draft, value) ||
        has_entered_loop(jam, value) || !panels_open(jam, value, &panels))
        return false;
    struct air_builder *builder = &jam->builder;
    struct air_value *count = air_operand(value, 0),
                     *zero = air_constant(jam->function, count->type, 0);
    air_values share =
        panels_fetch(jam, &panels, zero, air_binary_constant(builder, AIR_ADD, count, -1));
    struct air_value *stages =
        air_binary_constant(builder, AIR_LSHR, count, __builtin_ctz(panels.depth));
    air_values state = run_stages(jam, &panels, stages, jam_initial_state(jam, value), share);
    struct air_value *rest = air_binary_constant(builder, AIR_AND, count, panels.depth - 1);
    jam_set_results(
        jam, value,
        jam_range(jam, value, air_binary(builder, AIR_SUB, count, rest), rest, 1, state));
    return true;
}
