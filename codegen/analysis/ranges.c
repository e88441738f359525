/* Turns sets over the invariants into arithmetic for the host. Once the atoms are eliminated, each
   piece of a set is a list of inequalities, from which its bounds can be read off. */
#include "codegen/analysis/model.h"

#include <isl/constraint.h>
#include <isl/id.h>
#include <isl/val.h>

enum { USUAL_SIZE = 8 };

/* One piece of a set. Its constraints on `subject` become bounds, and the others a test. */
struct piece {
    struct model *model;
    struct air_builder host;
    const struct air_value *subject;
    struct air_value *applies;
    struct range range;
};

static int64_t take_number(struct model *model, isl_val *number)
{
    bool fits = isl_val_cmp_si(number, INT64_MAX) <= 0 && isl_val_cmp_si(number, -INT64_MAX) >= 0;
    int64_t taken = fits ? isl_val_get_num_si(number) : 0;
    isl_val_free(number);
    if (!fits)
        isl_ctx_set_error(model->isl, isl_error_unsupported);
    return taken;
}

/* Rounded down, for a positive divisor. */
static struct air_value *floor_divide(struct air_builder *host, struct air_value *dividend,
                                      int64_t divisor)
{
    if (divisor == 1)
        return dividend;
    struct air_value *remainder = air_binary_constant(host, AIR_SREM, dividend, divisor);
    return air_binary(host, AIR_ADD, air_binary_constant(host, AIR_SDIV, dividend, divisor),
                      air_binary_constant(host, AIR_ASHR, remainder, 63));
}

static struct air_value *tighter(struct air_builder *host, enum air_op op, struct air_value *known,
                                 struct air_value *bound)
{
    return known ? air_binary(host, op, known, bound) : bound;
}

/* scale * subject + rest >= 0 */
static void add_inequality(struct piece *piece, int64_t scale, struct poly rest)
{
    struct air_builder *host = &piece->host;
    struct air_value *zero = air_constant(host->function, AIR_I64, 0);
    struct range *range = &piece->range;
    if (scale > 0)
        rest = poly_add(poly_constant(scale - 1), -1, rest);
    if (rest.failed)
        isl_ctx_set_error(piece->model->isl, isl_error_unsupported);
    struct air_value *value = poly_build(host, &rest);
    if (scale > 0)
        range->least = tighter(host, AIR_SMAX, range->least, floor_divide(host, value, scale));
    else if (scale < 0)
        range->most = tighter(host, AIR_SMIN, range->most, floor_divide(host, value, -scale));
    else
        piece->applies =
            air_binary(host, AIR_AND, piece->applies, air_binary(host, AIR_SLE, zero, value));
}

static isl_stat add_constraint(isl_constraint *constraint, void *data)
{
    struct piece *piece = data;
    struct poly rest =
        poly_constant(take_number(piece->model, isl_constraint_get_constant_val(constraint)));
    int64_t scale = 0;
    isl_space *space = isl_constraint_get_space(constraint);
    for (int i = 0; i < isl_space_dim(space, isl_dim_param); i++) {
        int64_t coefficient = take_number(
            piece->model, isl_constraint_get_coefficient_val(constraint, isl_dim_param, i));
        isl_id *id = isl_space_get_dim_id(space, isl_dim_param, (unsigned)i);
        if (isl_id_get_user(id) == piece->subject)
            scale = coefficient;
        else
            rest = poly_add(rest, coefficient, poly_variable(isl_id_get_user(id), false));
        isl_id_free(id);
    }
    add_inequality(piece, scale, rest);
    if (isl_constraint_is_equality(constraint))
        add_inequality(piece, -scale, poly_add(poly_constant(0), -1, rest));
    isl_space_free(space);
    isl_constraint_free(constraint);
    return isl_stat_ok;
}

typedef VECTOR(struct piece) pieces;

/* Takes the set. */
static pieces read_pieces(struct model *model, isl_set *set, const struct air_value *subject)
{
    pieces found = {0};
    isl_basic_set_list *list = isl_set_get_basic_set_list(set);
    for (int i = 0; i < isl_basic_set_list_size(list); i++) {
        struct piece piece = {model, host_builder(model->analysis), subject,
                              .applies = air_constant(model->analysis->function, AIR_I1, 1)};
        isl_basic_set *basic =
            isl_basic_set_remove_redundancies(isl_basic_set_list_get_at(list, i));
        if (isl_basic_set_is_empty(basic) == isl_bool_false) {
            isl_basic_set_foreach_constraint(basic, add_constraint, &piece);
            VECTOR_PUSH(model->analysis->function, found, piece);
        }
        isl_basic_set_free(basic);
    }
    isl_basic_set_list_free(list);
    isl_set_free(set);
    return found;
}

struct air_value *build_test(struct model *model, isl_set *set)
{
    struct air_value *test = air_constant(model->analysis->function, AIR_I1, 0);
    pieces found = read_pieces(model, set, NULL);
    VECTOR_EACH(piece, found)
        test = air_binary(&piece->host, AIR_OR, test, piece->applies);
    return test;
}

static struct condition outline(const struct context *context)
{
    return (struct condition){isl_set_copy(context->outline), false};
}

struct air_value *context_happens(struct model *model, struct context *context)
{
    if (!context->happens) {
        isl_set *set = with_definitions(model, outline(context), false).set;
        context->happens = build_test(model, without_atoms(model, set, NULL));
    }
    return context->happens;
}

static bool is_bounded(const struct piece *piece)
{
    return piece->range.least && piece->range.most;
}

/* The hull of the pieces that apply. If none does, its ends are 1 and 0. */
static struct range join_pieces(struct model *model, pieces found)
{
    struct air_builder host = host_builder(model->analysis);
    struct range hull = {air_constant(host.function, AIR_I64, 1),
                         air_constant(host.function, AIR_I64, 0)};
    VECTOR_EACH(piece, found) {
        if (!is_bounded(piece)) {
            require(model->analysis, air_not(&host, piece->applies),
                    "with these values, a subscript cannot be bounded");
            continue;
        }
        struct range own = piece->range;
        struct air_value *is_first = air_binary(&host, AIR_SLT, hull.most, hull.least);
        struct air_value *counts = air_binary(&host, AIR_AND, piece->applies,
                                              air_binary(&host, AIR_SLE, own.least, own.most));
        own.least = air_select(&host, is_first, own.least,
                               air_binary(&host, AIR_SMIN, own.least, hull.least));
        own.most =
            air_select(&host, is_first, own.most, air_binary(&host, AIR_SMAX, own.most, hull.most));
        hull = (struct range){air_select(&host, counts, own.least, hull.least),
                              air_select(&host, counts, own.most, hull.most)};
    }
    return hull;
}

/* The launches in which no size is tiny, if there are any. Takes the set. */
static isl_set *usual_launches(isl_set *launches)
{
    isl_set *usual = isl_set_copy(launches);
    for (int i = 0; i < isl_set_dim(usual, isl_dim_param); i++)
        if (model_parameter(usual, i)->type != AIR_I1)
            usual = isl_set_lower_bound_si(usual, isl_dim_param, (unsigned)i, USUAL_SIZE);
    bool is_empty = isl_set_is_empty(usual) == isl_bool_true;
    isl_set_free(is_empty ? usual : launches);
    return is_empty ? launches : usual;
}

/* Unbounded pieces are left for the launch to rule out, unless they are there in every usual one.
   Takes the set. */
static bool is_mostly_bounded(struct model *model, isl_set *set, int position)
{
    isl_set *open = isl_set_empty(isl_set_get_space(set));
    isl_basic_set_list *list = isl_set_get_basic_set_list(set);
    for (int i = 0; i < isl_basic_set_list_size(list); i++) {
        isl_set *piece = isl_set_from_basic_set(isl_basic_set_list_get_at(list, i));
        if (isl_set_dim_has_lower_bound(piece, isl_dim_param, (unsigned)position) &&
            isl_set_dim_has_upper_bound(piece, isl_dim_param, (unsigned)position))
            isl_set_free(piece);
        else
            open = isl_set_union(open, piece);
    }
    isl_basic_set_list_free(list);
    bool bounded = isl_set_is_empty(open) == isl_bool_true;
    if (!bounded) {
        set = usual_launches(without_atoms(model, set, NULL));
        open = without_atoms(model, open, NULL);
        bounded = isl_set_is_subset(set, open) == isl_bool_false;
    }
    isl_set_free(set);
    isl_set_free(open);
    return bounded;
}

static struct range solve_range(struct model *model, const struct context *context,
                                struct poly poly)
{
    /* Any value that is in the nest and has no definition can stand for the polynomial. */
    struct air_value *subject = model->analysis->loop->body.last->last;
    struct condition named = equal(model, poly_variable(subject, true), poly);
    isl_set *set = with_definitions(model, both(outline(context), named), false).set;
    set = without_atoms(model, set, subject);
    int position = isl_set_dim(set, isl_dim_param) - 1;
    while (position > 0 && model_parameter(set, position) != subject)
        position--;
    if (position >= 0 && is_mostly_bounded(model, isl_set_copy(set), position))
        return join_pieces(model, read_pieces(model, set, subject));
    isl_set_free(set);
    return (struct range){0};
}

static struct range scaled(struct air_builder *host, struct range range, struct air_value *scale)
{
    struct air_value *one = checked(host, AIR_MUL, range.least, scale);
    struct air_value *other = checked(host, AIR_MUL, range.most, scale);
    if (scale->op == AIR_CONST)
        return (int64_t)scale->number < 0 ? (struct range){other, one} : (struct range){one, other};
    return (struct range){air_binary(host, AIR_SMIN, one, other),
                          air_binary(host, AIR_SMAX, one, other)};
}

struct range range_product(struct air_builder *host, struct range one, struct range other)
{
    struct range low = scaled(host, one, other.least), high = scaled(host, one, other.most);
    return (struct range){air_binary(host, AIR_SMIN, low.least, high.least),
                          air_binary(host, AIR_SMAX, low.most, high.most)};
}

struct air_value *range_is_within(struct air_builder *host, struct range range, int64_t least,
                                  int64_t most)
{
    struct air_value *too_low = air_binary_constant(host, AIR_SLT, range.least, least);
    return air_binary(host, AIR_AND, air_not(host, too_low),
                      air_binary_constant(host, AIR_SLE, range.most, most));
}

static struct range summed(struct air_builder *host, struct range one, struct range other)
{
    return (struct range){checked(host, AIR_ADD, one.least, other.least),
                          checked(host, AIR_ADD, one.most, other.most)};
}

/* In a box, indexes vary independently, and isl is not needed. */
static struct range box_range(struct model *model, const struct poly *poly)
{
    struct air_builder host = host_builder(model->analysis);
    struct air_value *zero = air_constant(host.function, AIR_I64, 0);
    struct range sum = {zero, zero};
    for (unsigned i = 0; i < poly->count; i++) {
        const struct air_value *atom = poly->terms[i].atom, *loop = air_enclosing_loop(atom);
        if (atom != air_loop_index(loop))
            return (struct range){0};
        struct range index = {zero, air_binary_constant(&host, AIR_ADD, air_operand(loop, 0), -1)};
        struct air_value *scale =
            air_constant(host.function, AIR_I64, (uint64_t)poly->terms[i].coefficient);
        sum = summed(&host, sum, scaled(&host, index, scale));
    }
    return sum;
}

/* For an affine polynomial with no invariant terms. */
static struct range affine_range(struct model *model, struct context *context, struct poly poly)
{
    if (model->proving)
        return (struct range){0};
    VECTOR_EACH(known, context->ranges)
        if (poly_equal(&known->poly, &poly))
            return known->range;
    struct range range = context->is_box ? box_range(model, &poly) : (struct range){0};
    if (!range.least)
        range = solve_range(model, context, poly);
    VECTOR_PUSH(model->analysis->function, context->ranges, ((struct known_range){poly, range}));
    return range;
}

/* Takes out the terms that have the same invariant factors as the first, and returns them with
   those factors and their common divisor moved to *stride. */
static struct poly take_subscript(struct poly *poly, struct poly *stride)
{
    struct poly subscript = {0}, rest = {0};
    *stride = (struct poly){.count = 1, .terms = {{0, NULL, poly->terms[0].monomial}}};
    for (unsigned i = 0; i < poly->count; i++) {
        struct term term = poly->terms[i];
        bool belongs = monomial_equal(&term.monomial, &stride->terms[0].monomial);
        if (belongs) {
            term.monomial.degree = 0;
            stride->terms[0].coefficient =
                common_divisor(stride->terms[0].coefficient, term.coefficient);
        }
        poly_add_term(belongs ? &subscript : &rest, term);
    }
    for (unsigned i = 0; i < subscript.count; i++)
        subscript.terms[i].coefficient /= stride->terms[0].coefficient;
    *poly = rest;
    return subscript;
}

struct range range_of(struct model *model, struct context *context, struct poly poly)
{
    struct air_builder host = host_builder(model->analysis);
    struct poly fixed = poly_invariant_part(&poly), stride;
    struct air_value *start = poly_build(&host, &fixed);
    struct range sum = {start, start};
    for (poly = poly_variant_part(&poly); poly.count;) {
        struct range own = affine_range(model, context, take_subscript(&poly, &stride));
        if (!own.least)
            return own;
        sum = summed(&host, sum, scaled(&host, own, poly_build(&host, &stride)));
    }
    return sum;
}
