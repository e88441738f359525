/* A half has a row for each iteration, with the positions side by side, so that a thread reads
   several of its copies' values at once. */
#include "codegen/schedule/blocking/panels.h"

#include "codegen/schedule/blocking/blocking.h"
#include "codegen/schedule/strides.h"

/* Rows then start in different banks, and are still aligned to 16 bytes. */
enum { ROW_PADDING = 4 };

struct survey {
    const bool *is_slice;
    const unsigned *strides; /* along the loop */
    /* By id: it comes from a load that moves with the loop, and from one that moves but little. */
    bool *has_load, *has_near_load;
};

static unsigned axes_of(const struct jam *jam, const struct air_value *value)
{
    return jam->variation[value->id] & VARIES_BOTH;
}

static bool is_one_sided(const struct jam *jam, const struct survey *survey,
                         const struct air_value *value)
{
    unsigned axes = axes_of(jam, value);
    return survey->has_load[value->id] && survey->is_slice[value->id] && value->type != AIR_I1 &&
           (axes == VARIES_0 || axes == VARIES_1);
}

static void note_loads(struct survey *survey, const struct air_value *value)
{
    unsigned stride = value->op == AIR_LOAD ? stride_of_access(survey->strides, value) : 0;
    survey->has_load[value->id] = stride > 0;
    survey->has_near_load[value->id] = stride_is_near(stride);
    for (unsigned i = 0; i < value->operand_count; i++) {
        survey->has_load[value->id] |= survey->has_load[air_operand(value, i)->id];
        survey->has_near_load[value->id] |=
            value->op != AIR_LOAD && survey->has_near_load[air_operand(value, i)->id];
    }
}

static bool add_panel(const struct jam *jam, const struct survey *survey, struct panels *panels,
                      struct air_value *value)
{
    for (unsigned i = 0; i < panels->count; i++)
        if (panels->items[i].value == value)
            return true;
    if (panels->count == MOST_PANELS)
        return false;
    panels->items[panels->count++] =
        (struct panel){value, axes_of(jam, value) == VARIES_1, air_type_bits(value->type) / 8,
                       survey->has_near_load[value->id], NULL};
    return true;
}

/* Each is as much of a computation as depends on one position, so that the group does it once. */
static bool list_panels(struct jam *jam, struct panels *panels)
{
    const struct air_value *loop = panels->loop;
    struct survey survey = {slices_find(jam, loop), jam_strides(jam, air_loop_index(loop)),
                            air_allocate(jam->function, jam->value_count, sizeof(bool)),
                            air_allocate(jam->function, jam->value_count, sizeof(bool))};
    AIR_EACH_NESTED(value, &loop->body) {
        if (value->block == loop->body.first)
            note_loads(&survey, value);
        panels->is_covered[value->id] = is_one_sided(jam, &survey, value);
        for (unsigned i = 0; i < value->operand_count && !panels->is_covered[value->id]; i++)
            if (panels->is_covered[air_operand(value, i)->id] &&
                !add_panel(jam, &survey, panels, air_operand(value, i)))
                return false;
    }
    return panels->count > 0;
}

static unsigned row_length(const struct jam *jam, const struct panel *panel)
{
    return blocking_tile(jam->blocking, panel->axis) + ROW_PADDING;
}

static uint64_t region_bytes(const struct jam *jam, const struct panels *panels,
                             const struct panel *panel)
{
    return UINT64_C(2) * panels->depth * row_length(jam, panel) * panel->bytes;
}

static unsigned group_size(const struct jam *jam)
{
    return jam->function->group[0];
}

static unsigned count_share(const struct jam *jam, const struct panels *panels,
                            const struct panel *panel)
{
    return panels->depth * blocking_tile(jam->blocking, panel->axis) / group_size(jam);
}

static bool fit(const struct jam *jam, const struct panels *panels)
{
    uint64_t bytes = 0;
    for (const struct panel *panel = panels->items; panel < panels->items + panels->count; panel++)
        bytes += region_bytes(jam, panels, panel);
    return bytes <= jam->local_bytes;
}

bool panels_open(struct jam *jam, const struct air_value *loop, struct panels *panels)
{
    *panels =
        (struct panels){loop, jam->blocking->depth,
                        .is_covered = air_allocate(jam->function, jam->value_count, sizeof(bool))};
    if (!list_panels(jam, panels))
        return false;
    while (panels->depth > MMA_DEPTH && !fit(jam, panels))
        panels->depth /= 2;
    if (!fit(jam, panels) || count_share(jam, panels, panels->items) == 0)
        return false;
    for (struct panel *panel = panels->items; panel < panels->items + panels->count; panel++)
        panel->region = jam_new_local(jam, region_bytes(jam, panels, panel));
    return true;
}

/* Where the thread's first element of a half lies, and how far each further one is. */
struct spot {
    struct air_value *step, *place;
    unsigned next_step, next_place;
};

static struct spot find_spot(struct jam *jam, const struct panels *panels,
                             const struct panel *panel)
{
    unsigned width =
        panel->is_read_by_index ? panels->depth : blocking_tile(jam->blocking, panel->axis);
    struct air_value *along = air_binary_constant(&jam->builder, AIR_AND, jam->thread, width - 1);
    struct air_value *across =
        air_binary_constant(&jam->builder, AIR_LSHR, jam->thread, __builtin_ctz(width));
    return panel->is_read_by_index ? (struct spot){along, across, 0, group_size(jam) / width}
                                   : (struct spot){across, along, group_size(jam) / width, 0};
}

air_values panels_fetch(struct jam *jam, const struct panels *panels, struct air_value *first,
                        struct air_value *last)
{
    struct air_builder *builder = &jam->builder;
    air_values share = {0};
    for (const struct panel *panel = panels->items; panel < panels->items + panels->count;
         panel++) {
        struct spot spot = find_spot(jam, panels, panel);
        struct air_value *index =
            air_binary(builder, AIR_ADD, first, air_resize(builder, first->type, false, spot.step));
        struct air_value *position = slices_position(jam, panel->axis, spot.place);
        for (unsigned i = 0; i < count_share(jam, panels, panel); i++) {
            struct point point = {.loop = panels->loop,
                                  air_binary_constant(builder, AIR_ADD, index, i * spot.next_step)};
            point.index = last ? air_binary(builder, AIR_UMIN, point.index, last) : point.index;
            point.positions[panel->axis] =
                air_binary_constant(builder, AIR_ADD, position, i * spot.next_place);
            VECTOR_PUSH(jam->function, share, slices_evaluate(jam, panel->value, point));
        }
    }
    return share;
}

struct air_value *panel_offset(struct jam *jam, const struct panels *panels,
                               const struct panel *panel, struct air_value *half,
                               struct air_value *step, struct air_value *place)
{
    struct air_builder *builder = &jam->builder;
    unsigned row_bytes = row_length(jam, panel) * panel->bytes;
    struct air_value *within =
        air_binary(builder, AIR_ADD, air_binary_constant(builder, AIR_MUL, step, row_bytes),
                   air_binary_constant(builder, AIR_MUL, place, panel->bytes));
    struct air_value *start =
        air_binary_constant(builder, AIR_MUL, half, panels->depth * row_bytes);
    return air_resize(builder, AIR_I64, false, air_binary(builder, AIR_ADD, within, start));
}

static struct air_value *move_on(struct jam *jam, const struct panel *panel,
                                 struct air_value *offset, unsigned step, unsigned place)
{
    return air_binary_constant(&jam->builder, AIR_ADD, offset,
                               (step * row_length(jam, panel) + place) * panel->bytes);
}

void panels_store(struct jam *jam, const struct panels *panels, struct air_value *half,
                  air_values share)
{
    struct air_value **next = share.items;
    for (const struct panel *panel = panels->items; panel < panels->items + panels->count;
         panel++) {
        struct spot spot = find_spot(jam, panels, panel);
        struct air_value *offset = panel_offset(jam, panels, panel, half, spot.step, spot.place);
        for (unsigned i = 0; i < count_share(jam, panels, panel); i++)
            air_store(&jam->builder, panel->bytes, panel->region,
                      move_on(jam, panel, offset, i * spot.next_step, i * spot.next_place),
                      *next++);
    }
}

struct air_value *panel_load(struct jam *jam, const struct panel *panel, struct air_value *offset,
                             unsigned step, unsigned place)
{
    return air_load(&jam->builder, panel->value->type, panel->bytes, panel->region,
                    move_on(jam, panel, offset, step, place));
}
