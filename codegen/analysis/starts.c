/* Recognises starts in polynomials. */
#include "codegen/analysis/starts.h"

enum { DEEPEST_SEARCH = 12, SHORTEST_ROW = 3 };

static const struct poly failure = {.failed = true};

static struct poly single(struct term term)
{
    return (struct poly){.count = 1, .terms = {term}};
}

static const struct start *start_of(const struct model *model, const struct air_value *atom)
{
    return atom ? model->values[atom->id].start : NULL;
}

static bool is_tile(const struct start *start)
{
    const struct poly *growth = &start->growth;
    return start->twice.count == 1 && growth->count == 1 && !growth->terms[0].atom &&
           growth->terms[0].coefficient == 1 && growth->terms[0].monomial.degree;
}

static struct poly halved(struct poly poly)
{
    for (unsigned i = 0; i < poly.count; i++) {
        poly.failed |= poly.terms[i].coefficient % 2 != 0;
        poly.terms[i].coefficient /= 2;
    }
    return poly;
}

/* The start whose double is `twice`, as a polynomial. */
static struct poly make_start(struct model *model, struct air_value *index, struct poly twice)
{
    for (unsigned i = 0; i < model->start_count; i++)
        if (!twice.failed && poly_equal(&model->starts[i].twice, &twice))
            return poly_variable(model->starts[i].atom, true);
    struct poly next =
        poly_substitute(twice, index, poly_add(poly_variable(index, false), 1, poly_constant(1)));
    struct poly growth =
        poly_substitute(halved(poly_add(next, -1, twice)), index, poly_variable(index, true));
    if (!poly_is_affine(&growth) || model->start_count == MOST_STARTS)
        return failure;
    struct start *start = &model->starts[model->start_count++];
    *start = (struct start){start->atom, index, twice, growth};
    start->atom->block = index->block;
    model->values[start->atom->id].start = start;
    return poly_variable(start->atom, true);
}

/* Twice `poly`, if it depends on one index alone, which is put in *index. */
static struct poly doubled(const struct model *model, const struct poly *poly,
                           struct air_value **index)
{
    struct poly sum = poly_add(poly_constant(0), 2, poly_invariant_part(poly));
    for (unsigned i = 0; i < poly->count; i++) {
        struct term term = poly->terms[i];
        if (!term.atom)
            continue;
        const struct start *start = start_of(model, term.atom);
        struct air_value *own = air_loop_index(air_enclosing_loop(term.atom));
        if ((!start && term.atom != own) || (*index && *index != own))
            return failure;
        *index = own;
        term.atom = NULL;
        sum =
            poly_add(sum, start ? 1 : 2,
                     poly_multiply(single(term), start ? start->twice : poly_variable(own, false)));
    }
    return sum;
}

struct poly start_from_product(struct model *model, struct poly one, struct poly other)
{
    struct air_value *index = NULL;
    struct poly twice =
        halved(poly_multiply(doubled(model, &one, &index), doubled(model, &other, &index)));
    return index && !twice.failed ? make_start(model, index, twice) : failure;
}

/* Modulo 2, x * x is x. */
static bool is_always_even(const struct poly *poly)
{
    struct poly reduced = {.failed = poly->failed};
    for (unsigned i = 0; i < poly->count; i++) {
        const struct monomial *full = &poly->terms[i].monomial;
        struct term term = {.coefficient = poly->terms[i].coefficient};
        for (unsigned k = 0; k < full->degree; k++)
            if (k == 0 || full->factors[k] != full->factors[k - 1])
                term.monomial.factors[term.monomial.degree++] = full->factors[k];
        poly_add_term(&reduced, term);
    }
    return !halved(reduced).failed;
}

static const struct term *quadratic_term(const struct model *model, const struct poly *poly)
{
    for (const struct term *term = poly->terms; term < poly->terms + poly->count; term++)
        if (start_of(model, term->atom) && !is_tile(start_of(model, term->atom)) &&
            !term->monomial.degree)
            return term;
    return NULL;
}

struct poly start_from_half(struct model *model, struct poly even)
{
    struct air_value *index = NULL;
    struct poly twice = halved(doubled(model, &even, &index));
    return quadratic_term(model, &even) && is_always_even(&twice) ? make_start(model, index, twice)
                                                                  : failure;
}

/* In i * n - i * (i + 1) / 2 + j, the first two terms are the start of row i. A small multiple of i
   is more likely to come from j. */
static struct poly with_whole_rows(struct model *model, struct poly poly)
{
    const struct term *quadratic = quadratic_term(model, &poly);
    if (!quadratic)
        return poly;
    struct air_value *index = start_of(model, quadratic->atom)->index;
    int64_t unit = common_divisor(quadratic->coefficient, 0);
    struct poly row = {0};
    for (unsigned i = 0; i < poly.count; i++) {
        struct term term = poly.terms[i];
        bool is_long =
            term.monomial.degree || common_divisor(term.coefficient, 0) / unit >= SHORTEST_ROW;
        if (term.coefficient % unit ||
            !(term.atom == quadratic->atom || (term.atom == index && is_long)))
            continue;
        term.coefficient /= unit;
        poly_add_term(&row, term);
    }
    if (row.count == 1)
        return poly;
    struct poly start = make_start(model, index, doubled(model, &row, &index));
    return start.failed ? poly : poly_add(poly_add(poly, -unit, row), unit, start);
}

struct poly with_starts(struct model *model, struct poly poly)
{
    struct poly changed = {.failed = poly.failed};
    for (unsigned i = 0; i < poly.count; i++) {
        struct term term = poly.terms[i];
        for (const struct start *start = model->starts; start < model->starts + model->start_count;
             start++)
            if (term.atom == start->index && is_tile(start) &&
                monomial_divide(&term.monomial, &start->growth.terms[0].monomial))
                term.atom = start->atom;
        poly_add_term(&changed, term);
    }
    return with_whole_rows(model, changed);
}

struct poly without_tiles(const struct model *model, struct poly poly)
{
    struct poly plain = poly;
    for (const struct start *start = model->starts; start < model->starts + model->start_count;
         start++) {
        if (!is_tile(start))
            continue;
        struct poly product = poly_multiply(poly_variable(start->index, true), start->growth);
        plain = poly_add(plain, 1,
                         poly_multiply(poly_stride_of(&poly, start->atom),
                                       poly_add(product, -1, poly_variable(start->atom, true))));
    }
    return plain.failed ? poly : plain;
}

/* Collects the terms in which an index has a variable factor. */
static void find_products(struct model *model, struct air_value *value, struct poly *found,
                          unsigned depth)
{
    if (!is_variant(model->analysis, value) || !air_has(value, AIR_PURE) ||
        air_has(value, AIR_PINNED) || air_type_is_float(value->type) || depth > DEEPEST_SEARCH ||
        air_has(value, AIR_TRAPS))
        return;
    struct poly poly = value->op == AIR_MUL ? linear_modular(model, value) : failure;
    for (struct term *term = poly.terms; term < poly.terms + poly.count; term++)
        if (term->atom && term->monomial.degree &&
            term->atom == air_loop_index(air_enclosing_loop(term->atom)))
            poly_add_term(found, (struct term){1, term->atom, term->monomial});
    for (unsigned i = 0; poly.failed && i < value->operand_count; i++)
        find_products(model, air_operand(value, i), found, depth + 1);
}

void find_tiles(struct model *model)
{
    struct poly found = {0};
    AIR_EACH_NESTED(loop, &model->analysis->loop->body)
        for (unsigned i = 0; loop->op == AIR_LOOP && i < loop->operand_count; i++)
            if (i == 0 || model->values[air_loop_carried(loop, i - 1)->id].shapes_addresses)
                find_products(model, air_operand(loop, i), &found, 0);
    for (struct term *term = found.terms; term < found.terms + found.count; term++) {
        struct poly tile = single((struct term){1, term->atom, term->monomial});
        make_start(model, term->atom, doubled(model, &tile, &term->atom));
    }
}
