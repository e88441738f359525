/* The mapped kernel is still one iteration's sequential code. Its sites are the loops to spread and
   the statements for the first thread alone. Whatever a site gives, all threads have afterwards, so
   they take every branch outside the sites together. */
#include "codegen/schedule/teams/team.h"

#include "codegen/air/graph.h"
#include "codegen/schedule/grid.h"
#include "codegen/schedule/loops.h"
#include "codegen/schedule/teams/teams.h"
#include "codegen/schedule/totals.h"

#include <sys/param.h>

/* For the cells in local memory. */
enum { CELL_ROOM = 1024 };

void step_share_privates(struct draft *draft)
{
    AIR_EACH_VALUE(region, draft->function->body.first)
        if (region->op == AIR_PRIVATE && variant_has_teams(draft->variant) &&
            !(region->flags & AIR_IS_DISTINCT))
            region->op = AIR_LOCAL;
}

air_values team_take_results(struct air_function *function, struct air_value *loop)
{
    air_values results = {air_allocate(function, loop->operand_count, sizeof(struct air_value *)),
                          loop->operand_count - 1};
    while (loop->next->op == AIR_RESULT)
        air_remove(results.items[loop->next->number] = loop->next);
    return results;
}

static struct air_value *first_after_results(struct air_value *loop)
{
    struct air_value *after = loop->next;
    while (after->op == AIR_RESULT)
        after = after->next;
    return after;
}

struct air_builder team_add_solo(struct team *team, struct air_builder *builder,
                                 struct air_value *condition)
{
    struct air_value *is_first = air_binary_constant(builder, AIR_EQ, team->thread, 0);
    struct air_value *guard =
        loop_if(builder, air_binary(builder, AIR_AND, is_first, condition), 0, NULL);
    guard->flags = TEAM_SOLO_FLAGS;
    struct air_builder inside = air_at_end(team->function, guard->body.first);
    return air_before(team->function, air_add(&inside, AIR_NEXT, AIR_VOID, 0, NULL));
}

/* Passes `own`, which the first thread has, to the users of `old`. */
static void hand_out(struct team *team, struct air_builder *inside, struct air_builder *outside,
                     unsigned cell, struct air_value *own, struct air_value *old)
{
    cells_store(team, inside, cell, NULL, own);
    air_replace(old, cells_load(team, outside, cell, NULL, own->type));
}

static void run_solo(struct team *team, struct air_value *site)
{
    struct air_function *function = team->function;
    struct air_value *runs = phases_enter(team, site, true);
    struct air_builder outside = air_before(function, first_after_results(site));
    air_values results = site->op == AIR_LOOP ? team_take_results(function, site) : (air_values){0};
    struct air_builder inside = team_add_solo(team, &outside, runs);
    if (site->type != AIR_VOID && team->users[site->id].count) {
        struct air_value *own =
            air_copy(&inside, site,
                     air_allocate(function, function->value_count, sizeof(struct air_value *)));
        hand_out(team, &inside, &outside, cells_take(team, 1), own, site);
        return;
    }
    air_place(site, inside.block, inside.before);
    unsigned first = cells_take(team, results.count);
    for (unsigned i = 0; i < results.count; i++)
        if (results.items[i])
            hand_out(team, &inside, &outside, first + i, air_loop_result(function, site, i),
                     results.items[i]);
}

/* Between phases, what was loaded may change. */
static bool needs_solo(const struct team *team, const struct air_value *value)
{
    bool is_sliced = team->draft->variant->blocking.kind == BLOCK_SLICES;
    AIR_EACH_NESTED(inner, &value->body)
        if (inner->op != AIR_LOOP && needs_solo(team, inner))
            return true;
    return value->op == AIR_STORE ||
           (is_sliced && value->op == AIR_LOAD && !(value->flags & AIR_IS_READONLY));
}

/* Leaves the flag `distinct` on a loop only if it is to be spread, and pays for its merging. */
static bool claim_loop(struct team *team, struct air_value *loop)
{
    const struct folds *folds = spread_find_folds(team, loop);
    uint64_t bytes = folds ? gather_local_bytes(team->function, folds, 2) : 0;
    loop->flags &= ~(unsigned)AIR_IS_DISTINCT;
    if (!folds || bytes > team->local_bytes)
        return false;
    team->local_bytes -= bytes;
    loop->flags |= AIR_IS_DISTINCT;
    return true;
}

/* Returns whether any of them is spread. */
static bool list_sites(struct team *team, const struct air_body *body, air_values *sites)
{
    bool has_spread = false;
    AIR_EACH_BLOCK(block, body)
        AIR_EACH_VALUE(value, block) {
            unsigned count = sites->count;
            bool spreads = value->op == AIR_LOOP && claim_loop(team, value);
            bool leads_on = !spreads && list_sites(team, &value->body, sites);
            sites->count = leads_on ? sites->count : count;
            if (spreads || (!leads_on && needs_solo(team, value)))
                VECTOR_PUSH(team->function, *sites, value);
            has_spread |= spreads || leads_on;
        }
    return has_spread;
}

static uint64_t count_free_bytes(const struct draft *draft)
{
    uint64_t taken = CELL_ROOM, room = schedule_local_bytes(draft->limits);
    AIR_EACH_VALUE(region, draft->function->body.first)
        taken += region->op == AIR_LOCAL ? roundup(region->number, AIR_WIDE_BYTES) : 0;
    return room - MIN(taken, room);
}

/* Only the first thread's totals are used, and only its stamps may win. */
static void finish_totals(struct team *team, struct air_value *anchor)
{
    struct air_builder builder = air_before(team->function, anchor);
    struct air_value *is_first = air_binary_constant(&builder, AIR_EQ, team->thread, 0);
    totals_release(team->draft, anchor);
    for (unsigned i = 0; i < team->draft->plan->reduction_count; i++) {
        struct air_value **stamp = &team->draft->totals[i].stamp;
        builder = air_before(team->function, team->function->body.last->last);
        *stamp = *stamp ? air_select(&builder, is_first, *stamp,
                                     air_constant(team->function, AIR_I64, 0))
                        : NULL;
    }
}

void step_form_teams(struct draft *draft)
{
    struct air_function *function = draft->function;
    if (!variant_has_teams(draft->variant))
        return;
    struct air_value *anchor = totals_anchor(draft);
    draft_tidy(draft);
    struct air_builder entry = air_before(function, function->body.first->first);
    struct team team = {draft, function, grid_thread_number(&entry), count_free_bytes(draft),
                        .users = air_find_users(function)};
    air_values sites = {0};
    list_sites(&team, &function->body, &sites);
    phases_open(&team, sites);
    VECTOR_EACH(site, sites)
        (team_has_claimed(*site) ? spread_loop : run_solo)(&team, *site);
    barriers_add(function);
    loops_dissolve_ifs(function);
    if (anchor)
        finish_totals(&team, anchor);
}
