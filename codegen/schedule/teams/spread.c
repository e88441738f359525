/* Of loops that are spread together, the innermost gets as many neighbouring threads as it can use,
   and the next the same of the rows that this leaves. */
#include "codegen/schedule/grid.h"
#include "codegen/schedule/loops.h"
#include "codegen/schedule/study.h"
#include "codegen/schedule/teams/team.h"

/* Each thread does a shorter loop sooner than all could merge their totals. */
enum { LEAST_MERGED_COUNT = 16 };

/* A thread's place among `count`, as i32s. From `count` on it has no work. */
struct share {
    struct air_value *place, *count;
};

static bool has_loops(const struct air_value *loop)
{
    AIR_EACH_NESTED(value, &loop->body)
        if (value->op == AIR_LOOP)
            return true;
    return false;
}

static bool is_brief(const struct air_value *loop)
{
    const struct air_value *count = air_operand(loop, 0);
    return count->op == AIR_CONST && count->number < LEAST_MERGED_COUNT && !has_loops(loop) &&
           !air_loop_stores(loop);
}

/* Analysis cannot know of the loops whose stores have since become totals. */
const struct folds *spread_find_folds(const struct team *team, const struct air_value *loop)
{
    bool is_free = (loop->flags & AIR_IS_DISTINCT) ||
                   (!team->draft->plan->has_groups && !air_loop_stores(loop) && !has_loops(loop));
    return is_free && !is_brief(loop) ? folds_find(team->function, loop, team->function) : NULL;
}

static struct air_value *find_partner(const struct folds *folds, const struct air_value *outer)
{
    AIR_EACH_BLOCK(block, &outer->body)
        AIR_EACH_VALUE(inner, block)
            if (inner->op == AIR_LOOP && (inner->flags & AIR_IS_DISTINCT))
                return folds_pass_through(folds, inner) ? inner : NULL;
    return NULL;
}

static void share_out(struct air_function *function, struct air_value *loop, struct share share,
                      struct air_value *runs)
{
    struct air_builder builder = air_before(function, loop);
    struct air_value *count = air_operand(loop, 0);
    enum air_type type = loop->flags & AIR_IS_NARROW ? AIR_I32 : count->type;
    count = air_resize(&builder, type, false, count);
    struct air_value *first = air_resize(&builder, type, false, share.place);
    struct air_value *step = air_resize(&builder, type, false, share.count);
    runs = air_binary(&builder, AIR_AND, runs, air_binary(&builder, AIR_ULT, first, count));
    struct air_value *turns = air_resize(&builder, type, false, runs);
    if (count->op != AIR_CONST || step->op != AIR_CONST || count->number > step->number) {
        struct air_value *left =
            air_binary_constant(&builder, AIR_ADD, air_binary(&builder, AIR_SUB, count, first), -1);
        turns = air_select(
            &builder, runs,
            air_binary_constant(&builder, AIR_ADD, air_binary(&builder, AIR_UDIV, left, step), 1),
            air_constant(function, type, 0));
    }
    loop_step_through(function, loop, first, step, turns);
}

/* How many threads an inner loop gets. All its iterations of the outer loops must agree on that. */
static struct air_value *choose_width(struct air_builder *builder,
                                      const struct air_value *outermost,
                                      const struct air_value *inner, struct air_value *threads)
{
    struct air_value *count = air_operand(inner, 0);
    if (air_is_inside(count, outermost))
        return air_binary_constant(builder, AIR_UMIN, threads, WARP);
    count = air_binary(builder, AIR_UMIN, air_binary_constant(builder, AIR_UMAX, count, 1),
                       air_resize(builder, count->type, false, threads));
    return air_resize(builder, AIR_I32, false, count);
}

/* Shares out the loops inside `outer`, and returns what they leave for it. */
static struct share spread_inside(struct air_builder *builder, const struct folds *folds,
                                  const struct air_value *outer, struct share share)
{
    struct air_value *inner = find_partner(folds, outer);
    if (!inner)
        return share;
    share = spread_inside(builder, folds, inner, share);
    struct air_value *width = choose_width(builder, builder->before, inner, share.count);
    share_out(builder->function, inner,
              (struct share){air_binary(builder, AIR_UREM, share.place, width), width},
              air_constant(builder->function, AIR_I1, 1));
    return (struct share){air_binary(builder, AIR_UDIV, share.place, width),
                          air_binary(builder, AIR_UDIV, share.count, width)};
}

static void spread_nest(struct team *team, struct air_value *loop, const struct folds *folds,
                        struct air_value *runs)
{
    struct air_builder builder = air_before(team->function, loop);
    unsigned size = grid_group_size(team->function);
    struct share share = {team->thread, air_constant(team->function, AIR_I32, size)};
    if (team->phase) {
        struct air_value *slice = air_leaf(&builder, AIR_GROUP, AIR_I32, 1);
        share.place = air_binary(&builder, AIR_ADD, share.place,
                                 air_binary_constant(&builder, AIR_MUL, slice, size));
        share.count = air_binary_constant(&builder, AIR_MUL,
                                          air_leaf(&builder, AIR_GROUPS, AIR_I32, 1), size);
    }
    share = spread_inside(&builder, folds, loop, share);
    struct air_value *has_work = air_binary(&builder, AIR_ULT, share.place, share.count);
    share_out(team->function, loop, share, air_binary(&builder, AIR_AND, runs, has_work));
}

/* In later phases, each thread starts from what one slice has left, and the loop does nothing. */
static air_values load_slice(struct team *team, struct air_builder *builder, unsigned first_cell,
                             struct air_value *runs, air_values start)
{
    struct air_value *has_slice =
        air_binary(builder, AIR_ULT, team->thread, air_leaf(builder, AIR_GROUPS, AIR_I32, 1));
    struct air_value *guard =
        loop_if(builder, air_binary(builder, AIR_AND, has_slice, air_not(builder, runs)),
                start.count, start.items);
    guard->flags = AIR_IS_DISTINCT;
    struct air_builder inside = air_at_end(team->function, guard->body.first);
    air_values loaded = {0}, results = {0};
    for (unsigned i = 0; i < start.count; i++) {
        VECTOR_PUSH(team->function, loaded,
                    cells_load(team, &inside, first_cell + i, team->thread, start.items[i]->type));
        VECTOR_PUSH(team->function, results, air_loop_result(team->function, guard, i));
    }
    air_add(&inside, AIR_NEXT, AIR_VOID, loaded.count, loaded.items);
    return results;
}

static void store_slice(struct team *team, struct air_value *place, unsigned first_cell,
                        struct air_value *runs, air_values totals)
{
    struct air_builder builder = air_before(team->function, place);
    struct air_builder inside = team_add_solo(team, &builder, runs);
    for (unsigned i = 0; i < totals.count; i++)
        cells_store(team, &inside, first_cell + i, air_leaf(&inside, AIR_GROUP, AIR_I32, 1),
                    totals.items[i]);
    phases_return_if(team, place, runs);
}

static air_values list_initial(struct air_function *function, const struct air_value *loop)
{
    air_values initial = {0};
    for (unsigned i = 1; i < loop->operand_count; i++)
        VECTOR_PUSH(function, initial, air_operand(loop, i));
    return initial;
}

/* Runs the loop from `start`, and returns the totals of the group. */
static air_values run_share(struct team *team, struct air_value *loop, const struct folds *folds,
                            air_values start, struct air_value *runs)
{
    struct air_builder builder = air_before(team->function, loop->next);
    air_values own = {0};
    for (unsigned i = 0; i < start.count; i++) {
        loop->operands[i + 1] = start.items[i];
        VECTOR_PUSH(team->function, own, air_loop_result(team->function, loop, i));
    }
    spread_nest(team, loop, folds, runs);
    return gather_group(&builder, folds, own, team->thread);
}

void spread_loop(struct team *team, struct air_value *loop)
{
    struct air_function *function = team->function;
    struct air_value *runs = phases_enter(team, loop, false);
    loop = gather_prepare(function, loop, folds_find(function, loop, function));
    const struct folds *folds = folds_find(function, loop, function);
    air_values results = team_take_results(function, loop), initial = list_initial(function, loop);
    air_values start = gather_start(function, folds, initial);
    struct air_value *after = loop->next;
    struct air_builder builder = air_before(function, loop);
    bool spans_slices = team->phase && folds->count;
    unsigned cell = spans_slices ? cells_take(team, folds->count) : 0;
    start = spans_slices ? load_slice(team, &builder, cell, runs, start) : start;
    air_values totals = run_share(team, loop, folds, start, runs);
    if (spans_slices)
        store_slice(team, after, cell, runs, totals);
    builder = air_before(function, after);
    totals = gather_merge(&builder, folds, initial, totals);
    for (unsigned i = 0; i < results.count; i++)
        if (results.items[i])
            air_replace(results.items[i], totals.items[i]);
}
