/* Defines the values that come out of branches and loops. Those that come out together are defined
   together, under the first of them, so that `low` is known to stay below `high`. */
#include "codegen/analysis/model.h"
#include "codegen/passes/arguments.h"

#include <assert.h>

enum { MOST_WAYS_TOLD_APART = 4, MOST_ENDLESS_PIECES = 4 };

static bool is_integer(const struct air_value *value)
{
    return value->type == AIR_I32 || value->type == AIR_I64;
}

/* The arguments of a block or the results of a loop that are defined together with `value`. */
static air_values companions_of(struct model *model, struct air_value *value)
{
    air_values found = {0};
    bool is_shared = model->values[value->id].shapes_addresses && is_integer(value);
    struct air_value *first =
        value->op == AIR_ARG ? value->block->first : air_operand(value, 0)->next;
    for (struct air_value *other = first; other->op == value->op; other = other->next)
        if (other == value ||
            (is_shared && model->values[other->id].shapes_addresses && is_integer(other)))
            VECTOR_PUSH(model->analysis->function, found, other);
    assert(found.items); /* `value` is among them */
    return found;
}

/* Where each of `values` is its operand of `passer`, counted from `first`. */
static struct condition passed_by(struct model *model, air_values values,
                                  const struct air_value *passer, unsigned first)
{
    struct condition all = always(model, false);
    VECTOR_EACH(value, values) {
        unsigned place =
            (*value)->op == AIR_ARG ? argument_index(*value) : (unsigned)(*value)->number;
        all = both(all, equal(model, poly_variable(*value, true),
                              linear_value(model, air_operand(passer, first + place))));
    }
    return all;
}

struct condition define_merge(struct model *model, struct air_value *merge)
{
    air_values values = companions_of(model, merge);
    if (values.items[0] != merge)
        return defined_with(model, values.items[0]);
    const struct air_block_facts *flow = model->analysis->flow;
    const struct air_block *above = flow[merge->block->id].dominator;
    air_values jumps = jumps_to(model->analysis->function, flow, merge->block);
    /* The conditions of the ways must leave no case out. */
    bool tells_ways_apart =
        jumps.count <= MOST_WAYS_TOLD_APART && is_unavoidable(flow, above, merge->block);
    struct condition any = never(model);
    VECTOR_EACH(jump, jumps) {
        struct condition way = passed_by(model, values, *jump, 0);
        any =
            either(any, tells_ways_apart ? both(way, condition_within(model, above, (*jump)->block))
                                         : way);
    }
    return roughly(any);
}

/* The results if the loop ends by this `break`, or by this `next` in its last iteration. */
static struct condition left_by(struct model *model, air_values results,
                                const struct air_value *ending)
{
    struct air_value *loop = air_enclosing_loop(ending), *index = air_loop_index(loop);
    struct condition left = both(condition_within(model, loop->body.first, ending->block),
                                 passed_by(model, results, ending, 0));
    if (ending->op == AIR_NEXT)
        left = both(left, equal(model, poly_add(poly_variable(index, true), 1, poly_constant(1)),
                                linear_value(model, air_operand(loop, 0))));
    left.set = model_mention(left.set, index);
    left.set = without_atoms_inside(with_definitions_inside(model, left, loop).set, loop);
    return left;
}

/* The operands for which `ended` allows no results; or all, if those are hard to describe. */
static isl_set *where_endless(isl_set *ended, air_values results)
{
    for (int i = isl_set_dim(ended, isl_dim_param); ended && i-- > 0;)
        VECTOR_EACH(result, results)
            if (model_parameter(ended, i) == *result) {
                ended = isl_set_project_out(ended, isl_dim_param, (unsigned)i, 1);
                break;
            }
    isl_set *endless = isl_set_coalesce(isl_set_complement(isl_set_coalesce(ended)));
    if (isl_set_n_basic_set(endless) <= MOST_ENDLESS_PIECES)
        return isl_set_remove_divs(endless);
    return isl_set_from_basic_set(isl_set_simple_hull(isl_set_remove_divs(endless)));
}

struct condition define_result(struct model *model, struct air_value *result)
{
    if (!model->values[result->id].shapes_addresses || !is_integer(result))
        return always(model, false);
    air_values results = companions_of(model, result);
    if (results.items[0] != result)
        return defined_with(model, results.items[0]);
    struct air_value *loop = air_operand(result, 0);
    struct condition untouched = passed_by(model, results, loop, 1), any = never(model);
    if (air_loop_is_counted(loop))
        any = both(condition_copy(untouched),
                   equal(model, linear_value(model, air_operand(loop, 0)), poly_constant(0)));
    air_values endings = loop_endings(model->analysis->function, loop);
    VECTOR_EACH(ending, endings)
        if ((*ending)->op == AIR_BREAK || air_loop_is_counted(loop))
            any = either(any, left_by(model, results, *ending));
    /* A loop that would never end may just not be reached, so it too must have some results. */
    struct condition endless = {where_endless(isl_set_copy(any.set), results), false};
    any = either(any, both(untouched, endless));
    return (struct condition){isl_set_coalesce(any.set), false};
}
