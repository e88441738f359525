#include "codegen/analysis/model.h"

#include "codegen/analysis/assertions.h"
#include "codegen/analysis/starts.h"
#include "codegen/analysis/watchdog.h"

#include <isl/id.h>
#include <isl/options.h>
#include <isl/val.h>

enum {
    MOST_OPERATIONS = 3000000, /* a second or two of isl's work */
    MOST_MILLISECONDS = 4000,
    HOST_LOOP_SHARE = 20, /* a loop that the user did not mark gets this much less of both */
    ATTEMPT_OPERATIONS = 20000,
    MOST_PROOF_TESTS = 40000,
    MOST_PIECES = 32,
};

struct model *model_new(struct analysis *analysis)
{
    struct air_function *function = analysis->function;
    struct model *model = air_allocate(function, 1, sizeof *model);
    analysis->flow = air_find_flow(function, function);
    analysis->users = air_find_users(function);
    model->analysis = analysis;
    model->has_assertions = has_assertions(analysis);
    AIR_EACH_VALUE(value, analysis->loop->block)
        if (value->op == AIR_EXTENT)
            VECTOR_PUSH(function, model->extents, value);
    model->isl = isl_ctx_alloc();
    model->starts = air_allocate(function, MOST_STARTS, sizeof *model->starts);
    for (unsigned i = 0; i < MOST_STARTS; i++)
        model->starts[i].atom = air_value_new(function, AIR_PARAM, AIR_I64, 0, NULL);
    model->value_count = function->value_count;
    model->values = air_allocate(function, function->value_count, sizeof *model->values);
    model->contexts = air_allocate(function, function->block_count, sizeof(struct context *));
    isl_options_set_on_error(model->isl, ISL_ON_ERROR_CONTINUE);
    unsigned share = analysis->is_host_loop ? HOST_LOOP_SHARE : 1;
    model->most_operations = MOST_OPERATIONS / share;
    isl_ctx_set_max_operations(model->isl, model->most_operations);
    watchdog_start(model->isl, MOST_MILLISECONDS / share);
    return model;
}

void model_free(struct model *model)
{
    watchdog_stop();
    for (unsigned i = 0; i < model->value_count; i++)
        isl_set_free(model->values[i].definition.set);
    VECTOR_EACH(context, model->all_contexts) {
        isl_set_free((*context)->when.set);
        isl_set_free((*context)->outline);
    }
    isl_ctx_free(model->isl);
}

bool model_gave_up(const struct model *model)
{
    return isl_ctx_last_error(model->isl) != isl_error_none || isl_ctx_aborted(model->isl);
}

bool model_is_tired_of_proofs(const struct model *model)
{
    return model->proof_tests > MOST_PROOF_TESTS || model_gave_up(model);
}

static isl_id *id_of(isl_ctx *isl, struct air_value *value, const struct air_value *second)
{
    return isl_id_alloc(isl, second && air_is_inside(value, second) ? "second" : "first", value);
}

struct air_value *model_parameter(isl_set *set, int position)
{
    isl_id *id = isl_set_get_dim_id(set, isl_dim_param, (unsigned)position);
    struct air_value *value = isl_id_get_user(id);
    isl_id_free(id);
    return value;
}

isl_set *model_mention(isl_set *set, struct air_value *value)
{
    if (!set)
        return NULL;
    isl_space *space =
        isl_space_add_param_id(isl_set_get_space(set), id_of(isl_set_get_ctx(set), value, NULL));
    return isl_set_align_params(set, space);
}

isl_set *model_mention_atoms(isl_set *set, const struct poly *poly)
{
    for (unsigned i = 0; i < poly->count; i++)
        if (poly->terms[i].atom)
            set = model_mention(set, poly->terms[i].atom);
    return set;
}

isl_set *model_in_second_iteration(isl_set *set, const struct air_value *loop)
{
    for (int i = 0; i < isl_set_dim(set, isl_dim_param); i++)
        set = isl_set_set_dim_id(set, isl_dim_param, (unsigned)i,
                                 id_of(isl_set_get_ctx(set), model_parameter(set, i), loop));
    return set;
}

/* To isl, a product of invariants is one more parameter. */
static struct air_value *product_value(struct model *model, const struct monomial *monomial)
{
    if (monomial->degree == 1)
        return monomial->factors[0];
    VECTOR_EACH(product, model->products)
        if (monomial_equal(&product->monomial, monomial))
            return product->value;
    struct air_builder host = host_builder(model->analysis);
    struct poly poly = {.count = 1, .terms = {{1, NULL, *monomial}}};
    struct product product = {*monomial, poly_build(&host, &poly)};
    VECTOR_PUSH(host.function, model->products, product);
    return product.value;
}

isl_aff *model_affine(struct model *model, struct poly poly, const struct air_value *second)
{
    isl_id *ids[POLY_MOST_TERMS] = {0};
    isl_space *space = isl_space_params_alloc(model->isl, 0);
    for (unsigned i = 0; i < poly.count; i++) {
        const struct term *term = &poly.terms[i];
        if (!term->atom && !term->monomial.degree)
            continue;
        ids[i] = id_of(model->isl, term->atom ? term->atom : product_value(model, &term->monomial),
                       second);
        space = isl_space_add_param_id(space, isl_id_copy(ids[i]));
    }
    isl_aff *sum = isl_aff_zero_on_domain_space(isl_space_copy(space));
    for (unsigned i = 0; i < poly.count; i++) {
        isl_val *coefficient = isl_val_int_from_si(model->isl, poly.terms[i].coefficient);
        if (ids[i])
            sum = isl_aff_add_coefficient_val(
                sum, isl_dim_param, isl_space_find_dim_by_id(space, isl_dim_param, ids[i]),
                coefficient);
        else
            sum = isl_aff_add_constant_val(sum, coefficient);
        isl_id_free(ids[i]);
    }
    isl_space_free(space);
    return sum;
}

struct condition always(struct model *model, bool exact)
{
    return (struct condition){isl_set_universe(isl_space_params_alloc(model->isl, 0)), exact};
}

struct condition never(struct model *model)
{
    return (struct condition){isl_set_empty(isl_space_params_alloc(model->isl, 0)), true};
}

static struct condition compare_with_zero(struct model *model, struct poly poly,
                                          isl_set *(*where)(isl_pw_aff *))
{
    if (!poly_is_affine(&poly))
        return always(model, false);
    return (struct condition){where(isl_pw_aff_from_aff(model_affine(model, poly, NULL))), true};
}

struct condition at_most(struct model *model, struct poly low, struct poly high)
{
    return compare_with_zero(model, poly_add(high, -1, low), isl_pw_aff_nonneg_set);
}

struct condition equal(struct model *model, struct poly one, struct poly other)
{
    return compare_with_zero(model, poly_add(one, -1, other), isl_pw_aff_zero_set);
}

struct condition between(struct model *model, struct poly low, struct poly poly, struct poly high)
{
    return both(at_most(model, low, poly), at_most(model, poly, high));
}

struct condition roughly(struct condition condition)
{
    return (struct condition){condition.set, false};
}

static struct condition widened(isl_set *set)
{
    return (struct condition){isl_set_from_basic_set(isl_set_simple_hull(isl_set_remove_divs(set))),
                              false};
}

/* Intersections multiply pieces, so a set with too many is widened to one. */
static struct condition kept_small(isl_set *set, bool exact)
{
    if (isl_set_n_basic_set(set) > MOST_PIECES / 4)
        set = isl_set_coalesce(set);
    return isl_set_n_basic_set(set) <= MOST_PIECES ? (struct condition){set, exact} : widened(set);
}

struct condition both(struct condition one, struct condition other)
{
    int pieces = isl_set_n_basic_set(one.set), other_pieces = isl_set_n_basic_set(other.set);
    struct condition *larger = pieces > other_pieces ? &one : &other;
    /* Coalescing compares every pair of pieces, so it must not be given too many either. */
    if (pieces * other_pieces > 4 * MOST_PIECES)
        *larger = widened(larger->set);
    return kept_small(isl_set_intersect(one.set, other.set), one.exact && other.exact);
}

struct condition either(struct condition one, struct condition other)
{
    return kept_small(isl_set_union(one.set, other.set), one.exact && other.exact);
}

struct condition condition_copy(struct condition condition)
{
    return (struct condition){isl_set_copy(condition.set), condition.exact};
}

static isl_set *eliminate(isl_set *set, const struct air_value *loop, const struct air_value *kept)
{
    set = isl_set_remove_divs(set);
    for (int i = isl_set_dim(set, isl_dim_param); set && i-- > 0;) {
        const struct air_value *value = model_parameter(set, i);
        if (value != kept && (value == loop || air_is_inside(value, loop)))
            set = isl_set_remove_dims(set, isl_dim_param, (unsigned)i, 1);
    }
    return isl_set_remove_divs(isl_set_coalesce(isl_set_remove_divs(set)));
}

isl_set *without_atoms(struct model *model, isl_set *set, const struct air_value *kept)
{
    return eliminate(set, model->analysis->loop, kept);
}

isl_set *without_atoms_inside(isl_set *set, const struct air_value *loop)
{
    return eliminate(set, loop, NULL);
}

/* isl keeps its count to itself, but refuses to allocate once that has reached the limit. */
static unsigned long operations_so_far(const struct model *model)
{
    isl_ctx *isl = model->isl;
    unsigned long low = 0, high = model->most_operations;
    while (high - low > ATTEMPT_OPERATIONS / 16) {
        unsigned long middle = (low + high) / 2;
        isl_ctx_set_max_operations(isl, middle);
        isl_val *probe = isl_val_zero(isl);
        *(probe ? &high : &low) = middle;
        isl_val_free(probe);
    }
    isl_ctx_reset_error(isl);
    isl_ctx_set_max_operations(isl, model->most_operations);
    return high;
}

bool model_begin_attempt(struct model *model)
{
    unsigned long spent = model_gave_up(model) ? model->most_operations : operations_so_far(model);
    if (spent > model->most_operations / 2)
        return false;
    isl_ctx_set_max_operations(model->isl, spent + ATTEMPT_OPERATIONS);
    return true;
}

bool model_end_attempt(struct model *model)
{
    bool is_complete = !model_gave_up(model);
    isl_ctx_reset_error(model->isl);
    isl_ctx_set_max_operations(model->isl, model->most_operations);
    return is_complete;
}

isl_set *exactly_without_atoms(struct model *model, isl_set *set)
{
    if (!model_begin_attempt(model))
        return isl_set_free(set);
    for (int i = isl_set_dim(set, isl_dim_param); set && i-- > 0;)
        if (is_variant(model->analysis, model_parameter(set, i)))
            set = isl_set_project_out(set, isl_dim_param, (unsigned)i, 1);
    set = isl_set_compute_divs(set);
    return model_end_attempt(model) ? set : isl_set_free(set);
}
