/* Tells isl what it needs to know of a start: its range, and its order among iterations. */
#include "codegen/analysis/starts.h"

static struct air_value *start_at(struct air_builder *host, const struct start *start,
                                  struct air_value *index)
{
    struct poly twice = poly_substitute(start->twice, start->index, poly_variable(index, false));
    return air_binary_constant(host, AIR_ASHR, poly_build(host, &twice), 1);
}

static void widen(struct air_builder *host, struct range *range, struct air_value *value)
{
    *range = (struct range){air_binary(host, AIR_SMIN, range->least, value),
                            air_binary(host, AIR_SMAX, range->most, value)};
}

/* The extremes lie at the ends, or where the growth changes sign. */
static struct range range_over(struct air_builder *host, const struct start *start,
                               struct range indexes)
{
    struct air_value *first = start_at(host, start, indexes.least);
    struct range range = {first, first};
    widen(host, &range, start_at(host, start, indexes.most));
    struct poly slope = poly_stride_of(&start->growth, start->index),
                base = poly_invariant_part(&start->growth);
    for (int64_t side = 0; slope.count && side <= 1; side++) {
        struct air_value *turn = air_binary_constant(host, AIR_SDIV, poly_build(host, &base),
                                                     -slope.terms[0].coefficient);
        turn = air_binary(host, AIR_SMAX, air_binary_constant(host, AIR_ADD, turn, side),
                          indexes.least);
        widen(host, &range, start_at(host, start, air_binary(host, AIR_SMIN, turn, indexes.most)));
    }
    return range;
}

static struct condition lies_in(struct model *model, struct poly poly, struct range range)
{
    return between(model, linear_value(model, range.least), poly, linear_value(model, range.most));
}

/* The next start is bounded too, since a row ends there. */
struct condition define_start(struct model *model, const struct start *start)
{
    struct air_builder host = host_builder(model->analysis);
    struct poly self = poly_variable(start->atom, true);
    struct air_value *last =
        range_of(model, context_of(model, start->index->block), poly_variable(start->index, true))
            .most;
    if (!last)
        return always(model, false);
    struct range indexes = {air_constant(host.function, AIR_I64, 0), last};
    struct condition known = lies_in(model, self, range_over(&host, start, indexes));
    if (poly_is_invariant(&start->growth))
        return roughly(known);
    indexes.most = air_binary_constant(&host, AIR_ADD, last, 1);
    return roughly(both(known, lies_in(model, poly_add(self, 1, start->growth),
                                       range_over(&host, start, indexes))));
}

/* Which iteration of a pair is taken to be the earlier. */
struct order {
    struct model *model;
    const struct air_value *earlier, *later; /* as model_affine takes them */
};

/* Where `early` in the earlier iteration, times `sign`, is at most `late` in the later one. */
static isl_set *in_order(struct order order, int64_t sign, struct poly early, struct poly late)
{
    struct poly zero = poly_constant(0);
    return isl_pw_aff_le_set(
        isl_pw_aff_from_aff(model_affine(order.model, poly_add(zero, sign, early), order.earlier)),
        isl_pw_aff_from_aff(model_affine(order.model, poly_add(zero, sign, late), order.later)));
}

/* If the first and the last step between them go the way of `sign`, so do all, and the two starts
   lie at least either of those steps apart. */
static isl_set *steps_apart(struct order order, const struct start *start, int64_t sign)
{
    struct poly self = poly_variable(start->atom, true), zero = poly_constant(0);
    struct poly last_step =
        poly_add(start->growth, -1, poly_stride_of(&start->growth, start->index));
    isl_set *steady = isl_set_intersect(in_order(order, -sign, start->growth, zero),
                                        in_order(order, sign, zero, last_step));
    isl_set *apart =
        isl_set_intersect(in_order(order, sign, poly_add(self, 1, start->growth), self),
                          in_order(order, sign, self, poly_add(self, -1, last_step)));
    return isl_set_union(isl_set_complement(steady), apart);
}

static isl_set *ordered_pairs(struct order order, const struct start *start)
{
    struct poly index = poly_variable(start->index, true);
    isl_set *pairs = in_order(order, 1, poly_add(index, 1, poly_constant(1)), index);
    for (int64_t sign = -1; sign <= 1; sign += 2)
        pairs = isl_set_intersect(pairs, steps_apart(order, start, sign));
    return isl_set_coalesce(pairs);
}

static bool mentions(isl_set *set, const struct air_value *atom)
{
    for (int i = 0; i < isl_set_dim(set, isl_dim_param); i++)
        if (model_parameter(set, i) == atom)
            return true;
    return false;
}

isl_set *with_starts_in_order(struct model *model, isl_set *pairs, const struct air_value *loop)
{
    for (const struct start *start = model->starts; start < model->starts + model->start_count;
         start++)
        if (start->index == air_loop_index(loop) && mentions(pairs, start->atom))
            pairs = isl_set_intersect(
                pairs, isl_set_union(ordered_pairs((struct order){model, NULL, loop}, start),
                                     ordered_pairs((struct order){model, loop, NULL}, start)));
    return pairs;
}
