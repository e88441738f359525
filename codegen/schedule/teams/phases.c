/* Each spread loop has a phase, and so has each run of the first thread's statements. A launch
   works out again what lies before its phase, with the results of earlier sites from their cells.
 */
#include "codegen/schedule/grid.h"
#include "codegen/schedule/teams/team.h"

#include <sys/param.h>

void phases_return_if(struct team *team, struct air_value *place, struct air_value *condition)
{
    struct air_function *function = team->function;
    struct air_builder builder = air_at_end(function, place->block);
    struct air_block *rest = air_block_split(function, place);
    struct air_block *exit = air_block_new(function, &function->body, builder.block);
    air_branch(&builder, condition, exit, rest);
    builder.block = exit;
    air_add(&builder, AIR_RETURN, AIR_VOID, 0, NULL);
}

static struct air_value *is_further_slice(struct air_builder *builder)
{
    return air_binary_constant(builder, AIR_NE, air_leaf(builder, AIR_GROUP, AIR_I32, 1), 0);
}

/* Params and regions stay in the first block. */
static struct air_value *find_start(const struct air_function *function)
{
    struct air_value *start = function->body.first->first;
    AIR_EACH_VALUE(value, function->body.first)
        if (value->op == AIR_PARAM || value->type == AIR_PTR)
            start = value->next;
    return start;
}

static bool can_have_phases(air_values sites)
{
    VECTOR_EACH(site, sites)
        if (air_enclosing_loop(*site))
            return false;
    return true;
}

void phases_open(struct team *team, air_values sites)
{
    struct draft *draft = team->draft;
    bool is_sliced = draft->variant->blocking.kind == BLOCK_SLICES;
    struct air_builder entry = air_before(team->function, team->function->body.first->first);
    if (is_sliced && can_have_phases(sites)) {
        team->phase = draft_add_argument(
            draft, &entry, (struct kernel_argument){KERNEL_PHASE, AIR_I32, 0}, "phase");
        team->cells = draft_add_argument(
            draft, &entry, (struct kernel_argument){KERNEL_CELLS, AIR_PTR, 0}, "cells");
        return;
    }
    team->cells = grid_new_local(team->function, 0);
    entry.before = find_start(team->function);
    if (is_sliced)
        phases_return_if(team, entry.before, is_further_slice(&entry));
}

struct air_value *phases_enter(struct team *team, struct air_value *site, bool is_solo)
{
    if (!team->phase)
        return air_constant(team->function, AIR_I1, 1);
    struct kernel *kernel = team->draft->kernel;
    kernel->phase_count += !(is_solo && team->was_solo);
    team->was_solo = is_solo;
    struct air_builder builder = air_before(team->function, site);
    struct air_value *runs =
        air_binary_constant(&builder, AIR_EQ, team->phase, kernel->phase_count - 1);
    struct air_value *is_idle =
        air_binary_constant(&builder, AIR_ULT, team->phase, kernel->phase_count - 1);
    if (is_solo)
        is_idle = air_binary(&builder, AIR_OR, is_idle,
                             air_binary(&builder, AIR_AND, runs, is_further_slice(&builder)));
    phases_return_if(team, site, is_idle);
    return runs;
}

unsigned cells_take(struct team *team, unsigned count)
{
    unsigned *taken = &team->draft->kernel->cell_count;
    if (team->phase)
        return (*taken += count) - count;
    team->cells->number = MAX(team->cells->number, (uint64_t)count * CELL_BYTES);
    return 0;
}

/* With slices, cells of one number lie together, by iteration and then by slice. */
static struct air_value *find_cell(struct team *team, struct air_builder *builder, unsigned cell,
                                   struct air_value *slice)
{
    struct air_value *number = air_constant(team->function, AIR_I32, cell);
    if (team->phase) {
        number = air_binary(builder, AIR_MUL, number, air_leaf(builder, AIR_GROUPS, AIR_I32, 0));
        number = air_binary(builder, AIR_ADD, number, air_leaf(builder, AIR_GROUP, AIR_I32, 0));
        number = air_binary(builder, AIR_MUL, number, air_leaf(builder, AIR_GROUPS, AIR_I32, 1));
        number = slice ? air_binary(builder, AIR_ADD, number, slice) : number;
    }
    return air_binary_constant(builder, AIR_MUL, air_resize(builder, AIR_I64, false, number),
                               CELL_BYTES);
}

void cells_store(struct team *team, struct air_builder *builder, unsigned cell,
                 struct air_value *slice, struct air_value *value)
{
    value = value->type == AIR_I1 ? air_resize(builder, AIR_I32, false, value) : value;
    air_store(builder, air_type_bits(value->type) / 8, team->cells,
              find_cell(team, builder, cell, slice), value);
}

struct air_value *cells_load(struct team *team, struct air_builder *builder, unsigned cell,
                             struct air_value *slice, enum air_type type)
{
    enum air_type stored = type == AIR_I1 ? AIR_I32 : type;
    struct air_value *value = air_load(builder, stored, air_type_bits(stored) / 8, team->cells,
                                       find_cell(team, builder, cell, slice));
    return type == AIR_I1 ? air_resize(builder, AIR_I1, false, value) : value;
}
