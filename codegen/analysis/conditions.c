/* When a test holds, and from that, when a block runs. */
#include "codegen/analysis/model.h"

enum { DEEPEST_TEST = 10, DEEPEST_OPERAND = 4, MOST_BLOCKS_BETWEEN = 48 };

bool is_data(struct model *model, const struct air_value *value)
{
    if (!is_variant(model->analysis, value))
        return false;
    struct value_facts *facts = &model->values[value->id];
    if (facts->is_data == UNEXAMINED) {
        bool found = !air_has(value, AIR_PURE) || air_has(value, AIR_PINNED);
        for (unsigned i = 0; !found && i < value->operand_count; i++)
            found = is_data(model, air_operand(value, i));
        found &= value != air_loop_index(air_enclosing_loop(value));
        facts->is_data = found ? EXAMINED_YES : EXAMINED_NO;
    }
    return facts->is_data == EXAMINED_YES;
}

static struct condition is_negative(struct model *model, struct poly poly, bool holds)
{
    return holds ? at_most(model, poly, poly_constant(-1)) : at_most(model, poly_constant(0), poly);
}

/* Values are read as signed, and a negative one is above all the others as unsigned. */
struct condition unsigned_at_most(struct model *model, struct poly low, struct poly high,
                                  bool strictly)
{
    struct condition ordered = at_most(model, poly_add(low, strictly, poly_constant(1)), high);
    struct condition same_side =
        either(is_negative(model, low, false), is_negative(model, high, true));
    return either(both(ordered, same_side),
                  both(is_negative(model, low, false), is_negative(model, high, true)));
}

static bool is_plain_arithmetic(const struct air_value *value)
{
    return value->op == AIR_ADD || value->op == AIR_SUB || value->op == AIR_MUL ||
           value->op == AIR_SEXT || value->op == AIR_ZEXT || value->op == AIR_TRUNC;
}

/* A test on data matters only if that data also goes into some address. */
static bool is_relevant(struct model *model, const struct air_value *value, unsigned depth)
{
    if (!is_data(model, value) || model->values[value->id].shapes_addresses)
        return true;
    bool relevant = depth < DEEPEST_OPERAND && is_plain_arithmetic(value);
    for (unsigned i = 0; relevant && i < value->operand_count; i++)
        relevant = is_relevant(model, air_operand(value, i), depth + 1);
    return relevant;
}

/* Though nothing is known of it, one test decides each choice between subscripts the same way. */
static struct condition opaque_test(struct model *model, struct air_value *test, bool holds)
{
    if (!is_variant(model->analysis, test) || !model->values[test->id].shapes_addresses ||
        model->analysis->users[test->id].count < 2)
        return always(model, false);
    return roughly(equal(model, poly_variable(test, true), poly_constant(holds)));
}

static struct condition comparison(struct model *model, const struct air_value *test, bool holds)
{
    if (!is_relevant(model, air_operand(test, 0), 0) ||
        !is_relevant(model, air_operand(test, 1), 0))
        return always(model, false);
    struct poly left = linear_value(model, air_operand(test, !holds));
    struct poly right = linear_value(model, air_operand(test, holds));
    struct poly one = poly_constant(1);
    bool strictly = (test->op == AIR_SLT || test->op == AIR_ULT) == holds;
    if (test->op == AIR_SLT || test->op == AIR_SLE)
        return at_most(model, poly_add(left, strictly, one), right);
    if (test->op == AIR_ULT || test->op == AIR_ULE)
        return unsigned_at_most(model, left, right, strictly);
    if ((test->op == AIR_EQ) == holds)
        return equal(model, left, right);
    return either(at_most(model, poly_add(left, 1, one), right),
                  at_most(model, poly_add(right, 1, one), left));
}

static struct condition test_at_depth(struct model *model, struct air_value *test, bool holds,
                                      unsigned depth);

static struct condition take_apart(struct model *model, struct air_value *test, bool holds,
                                   unsigned depth)
{
    if (depth > DEEPEST_TEST || test->operand_count != 2)
        return always(model, false);
    struct air_value *left = air_operand(test, 0), *right = air_operand(test, 1);
    if (test->op == AIR_XOR && right->op == AIR_CONST)
        return test_at_depth(model, left, holds != right->number, depth);
    if (test->op == AIR_AND || test->op == AIR_OR)
        return ((test->op == AIR_AND) == holds ? both : either)(
            test_at_depth(model, left, holds, depth + 1),
            test_at_depth(model, right, holds, depth + 1));
    return air_has(test, AIR_COMPARES) ? comparison(model, test, holds)
                                       : opaque_test(model, test, holds);
}

static struct condition test_at_depth(struct model *model, struct air_value *test, bool holds,
                                      unsigned depth)
{
    if (is_variant(model->analysis, test))
        return take_apart(model, test, holds, depth);
    return equal(model, linear_value(model, test), poly_constant(holds));
}

struct condition condition_of(struct model *model, struct air_value *test, bool holds)
{
    return test_at_depth(model, test, holds, 0);
}

struct condition condition_expanded(struct model *model, struct air_value *test, bool holds)
{
    return take_apart(model, test, holds, 0);
}

/* The blocks on the ways from a block's dominator to it. */
struct paths {
    struct model *model;
    unsigned count;
    const struct air_block *blocks[MOST_BLOCKS_BETWEEN];
    struct condition reached[MOST_BLOCKS_BETWEEN];
};

static unsigned place_of(const struct paths *paths, const struct air_block *block)
{
    unsigned place = 0;
    while (place < paths->count && paths->blocks[place] != block)
        place++;
    return place;
}

static bool gather(struct paths *paths, const struct air_block *block)
{
    if (place_of(paths, block) < paths->count)
        return true;
    if (paths->count == MOST_BLOCKS_BETWEEN)
        return false;
    paths->blocks[paths->count++] = block;
    VECTOR_EACH(from, paths->model->analysis->flow[block->id].predecessors)
        if (!gather(paths, *from))
            return false;
    return true;
}

static struct condition reached(struct paths *paths, const struct air_block *block)
{
    struct model *model = paths->model;
    struct condition *known = &paths->reached[place_of(paths, block)];
    if (block == paths->blocks[0])
        return always(model, true);
    if (known->set)
        return condition_copy(*known);
    *known = never(model);
    VECTOR_EACH(from, model->analysis->flow[block->id].predecessors) {
        const struct air_value *ending = (*from)->last;
        struct condition way = reached(paths, *from);
        if (ending->op == AIR_BRANCH)
            way =
                both(way, condition_of(model, air_operand(ending, 0), ending->targets[0] == block));
        *known = either(*known, way);
    }
    return condition_copy(*known);
}

bool is_unavoidable(const struct air_block_facts *flow, const struct air_block *above,
                    const struct air_block *block)
{
    for (const struct air_block *step = above; step != block; step = step->next) {
        if (!air_dominates(flow, above, step))
            continue;
        if (air_target_count(step) == 0)
            return false;
        for (unsigned i = 0; i < air_target_count(step); i++) {
            const struct air_block *target = step->last->targets[i];
            if (flow[target->id].order > flow[block->id].order ||
                !air_dominates(flow, above, target))
                return false;
        }
    }
    return true;
}

static struct condition path_condition(struct model *model, const struct air_block *above,
                                       const struct air_block *block)
{
    struct paths paths = {model, 1, {above}, {{0}}};
    struct condition found = gather(&paths, block) ? reached(&paths, block) : always(model, false);
    for (unsigned i = 0; i < paths.count; i++)
        isl_set_free(paths.reached[i].set);
    found.set = isl_set_coalesce(found.set);
    return found;
}

struct condition condition_within(struct model *model, const struct air_block *above,
                                  const struct air_block *block)
{
    const struct air_block_facts *flow = model->analysis->flow;
    struct condition all = always(model, true);
    for (; block != above; block = flow[block->id].dominator)
        if (!is_unavoidable(flow, flow[block->id].dominator, block))
            all = both(all, path_condition(model, flow[block->id].dominator, block));
    return all;
}

static bool mentions_atoms(struct model *model, isl_set *set)
{
    for (int i = 0; i < isl_set_dim(set, isl_dim_param); i++)
        if (is_variant(model->analysis, model_parameter(set, i)) &&
            isl_set_involves_dims(set, isl_dim_param, (unsigned)i, 1))
            return true;
    return false;
}

static bool repeats(const struct air_value *value)
{
    return value->op == AIR_SREM || value->op == AIR_UREM || value->op == AIR_AND ||
           air_has(value, AIR_NARROWS);
}

/* A test such as i % 2 == 0 hardly moves any bound, but would multiply the pieces of each set. */
static isl_set *outline_of(struct model *model, isl_set *guard)
{
    for (int i = isl_set_dim(guard, isl_dim_param); guard && i-- > 0;) {
        const struct air_value *value = model_parameter(guard, i);
        if (is_variant(model->analysis, value) && repeats(value) &&
            !model->values[value->id].shapes_addresses)
            guard = isl_set_remove_dims(guard, isl_dim_param, (unsigned)i, 1);
    }
    return isl_set_coalesce(guard);
}

/* Within `outer`, unless that is null, and where `guard` holds. */
static struct context *new_context(struct model *model, const struct context *outer,
                                   struct condition guard, bool is_box)
{
    struct context *context = air_allocate(model->analysis->function, 1, sizeof *context);
    *context =
        (struct context){guard, outline_of(model, isl_set_copy(guard.set)), .is_box = is_box};
    if (outer) {
        context->when = both(condition_copy(outer->when), guard);
        struct condition outline = both((struct condition){isl_set_copy(outer->outline), true},
                                        (struct condition){context->outline, true});
        context->outline = outline.set;
        context->when.exact &= outline.exact;
        context->is_box &= outer->is_box;
    }
    VECTOR_PUSH(model->analysis->function, model->all_contexts, context);
    return context;
}

static struct context *loop_context(struct model *model, const struct air_value *loop)
{
    const struct context *outer = context_of(model, loop->block);
    struct condition runs =
        at_most(model, poly_constant(0), poly_variable(air_loop_index(loop), true));
    runs.exact = !air_loop_has_break(loop);
    bool is_box = air_loop_is_counted(loop) && !is_variant(model->analysis, air_operand(loop, 0));
    return new_context(model, outer, runs, is_box);
}

static struct context *make_context(struct model *model, const struct air_block *block)
{
    const struct air_block *above = model->analysis->flow[block->id].dominator;
    if (!above)
        return new_context(model, NULL, always(model, true), true);
    if (block == block->body->first)
        return loop_context(model, block->body->loop);
    struct context *outer = context_of(model, above);
    if (is_unavoidable(model->analysis->flow, above, block))
        return outer;
    struct condition guard = path_condition(model, above, block);
    bool is_universal = isl_set_plain_is_universe(guard.set) == isl_bool_true;
    if (is_universal && !outer->when.exact) {
        isl_set_free(guard.set);
        return outer;
    }
    return new_context(model, outer, guard, !mentions_atoms(model, guard.set));
}

struct context *context_of(struct model *model, const struct air_block *block)
{
    if (!model->contexts[block->id])
        model->contexts[block->id] = make_context(model, block);
    return model->contexts[block->id];
}
