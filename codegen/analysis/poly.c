#include "codegen/analysis/poly.h"

struct poly poly_constant(int64_t number)
{
    struct poly poly = {0};
    poly_add_term(&poly, (struct term){.coefficient = number});
    return poly;
}

struct poly poly_variable(struct air_value *value, bool is_variant)
{
    struct poly poly = {.count = 1};
    poly.terms[0] =
        is_variant ? (struct term){1, value, {0}} : (struct term){1, NULL, {1, {value}}};
    return poly;
}

bool monomial_equal(const struct monomial *one, const struct monomial *other)
{
    bool same = one->degree == other->degree;
    for (unsigned i = 0; same && i < one->degree; i++)
        same = one->factors[i] == other->factors[i];
    return same;
}

bool monomial_divide(struct monomial *dividend, const struct monomial *divisor)
{
    struct monomial quotient = {0};
    unsigned matched = 0;
    for (unsigned i = 0; i < dividend->degree; i++) {
        if (matched < divisor->degree && dividend->factors[i] == divisor->factors[matched])
            matched++;
        else
            quotient.factors[quotient.degree++] = dividend->factors[i];
    }
    if (matched == divisor->degree)
        *dividend = quotient;
    return matched == divisor->degree;
}

static bool monomial_multiply(struct monomial *product, const struct monomial *other)
{
    if (product->degree + other->degree > POLY_MOST_FACTORS)
        return false;
    for (unsigned i = 0; i < other->degree; i++) {
        unsigned place = product->degree++;
        for (; place > 0 && product->factors[place - 1]->id > other->factors[i]->id; place--)
            product->factors[place] = product->factors[place - 1];
        product->factors[place] = other->factors[i];
    }
    return true;
}

void poly_add_term(struct poly *sum, struct term term)
{
    for (unsigned i = 0; i < sum->count; i++) {
        struct term *like = &sum->terms[i];
        if (like->atom != term.atom || !monomial_equal(&like->monomial, &term.monomial))
            continue;
        sum->failed |=
            __builtin_add_overflow(like->coefficient, term.coefficient, &like->coefficient);
        if (like->coefficient == 0)
            *like = sum->terms[--sum->count];
        return;
    }
    if (sum->count == POLY_MOST_TERMS)
        sum->failed = true;
    else if (term.coefficient)
        sum->terms[sum->count++] = term;
}

struct poly poly_add(struct poly one, int64_t scale, struct poly other)
{
    one.failed |= other.failed;
    for (unsigned i = 0; i < other.count; i++) {
        struct term term = other.terms[i];
        one.failed |= __builtin_mul_overflow(term.coefficient, scale, &term.coefficient);
        poly_add_term(&one, term);
    }
    return one;
}

struct poly poly_multiply(struct poly one, struct poly other)
{
    struct poly product = {.failed = one.failed || other.failed};
    for (unsigned i = 0; i < one.count; i++)
        for (unsigned k = 0; k < other.count; k++) {
            struct term term = one.terms[i], factor = other.terms[k];
            product.failed |=
                (term.atom && factor.atom) ||
                !monomial_multiply(&term.monomial, &factor.monomial) ||
                __builtin_mul_overflow(term.coefficient, factor.coefficient, &term.coefficient);
            term.atom = term.atom ? term.atom : factor.atom;
            poly_add_term(&product, term);
        }
    return product;
}

struct poly poly_substitute(struct poly poly, struct air_value *factor, struct poly replacement)
{
    struct poly sum = {.failed = poly.failed};
    for (unsigned i = 0; i < poly.count; i++) {
        struct poly power = poly_constant(1), rest = {.count = 1, .terms = {poly.terms[i]}};
        while (monomial_divide(&rest.terms[0].monomial, &(struct monomial){1, {factor}}))
            power = poly_multiply(power, replacement);
        sum = poly_add(sum, 1, poly_multiply(rest, power));
    }
    return sum;
}

bool poly_is_constant(const struct poly *poly)
{
    return poly->count == 0 ||
           (poly->count == 1 && !poly->terms[0].atom && !poly->terms[0].monomial.degree);
}

bool poly_is_invariant(const struct poly *poly)
{
    return poly_variant_part(poly).count == 0;
}

bool poly_is_affine(const struct poly *poly)
{
    for (unsigned i = 0; i < poly->count; i++)
        if (poly->terms[i].atom && poly->terms[i].monomial.degree)
            return false;
    return !poly->failed;
}

static bool has_term(const struct poly *poly, const struct term *term)
{
    for (const struct term *own = poly->terms; own < poly->terms + poly->count; own++)
        if (own->coefficient == term->coefficient && own->atom == term->atom &&
            monomial_equal(&own->monomial, &term->monomial))
            return true;
    return false;
}

bool poly_equal(const struct poly *one, const struct poly *other)
{
    bool same = !one->failed && !other->failed && one->count == other->count;
    for (unsigned i = 0; same && i < one->count; i++)
        same = has_term(other, &one->terms[i]);
    return same;
}

static struct poly part(const struct poly *poly, bool variant)
{
    struct poly chosen = {.failed = poly->failed};
    for (unsigned i = 0; i < poly->count; i++)
        if ((poly->terms[i].atom != NULL) == variant)
            chosen.terms[chosen.count++] = poly->terms[i];
    return chosen;
}

struct poly poly_invariant_part(const struct poly *poly)
{
    return part(poly, false);
}

struct poly poly_variant_part(const struct poly *poly)
{
    return part(poly, true);
}

struct poly poly_stride_of(const struct poly *poly, const struct air_value *atom)
{
    struct poly stride = {0};
    for (unsigned i = 0; i < poly->count; i++)
        if (poly->terms[i].atom == atom)
            poly_add_term(&stride,
                          (struct term){poly->terms[i].coefficient, NULL, poly->terms[i].monomial});
    return stride;
}

struct air_value *checked(struct air_builder *host, enum air_op op, struct air_value *left,
                          struct air_value *right)
{
    return air_compute(host, op, AIR_I64, AIR_IS_CHECKED, 2, (struct air_value *[]){left, right});
}

struct air_value *poly_build(struct air_builder *host, const struct poly *poly)
{
    struct air_value *sum = air_constant(host->function, AIR_I64, 0);
    for (unsigned i = 0; i < poly->count; i++) {
        const struct term *term = &poly->terms[i];
        struct air_value *product =
            air_constant(host->function, AIR_I64, (uint64_t)term->coefficient);
        for (unsigned k = 0; k < term->monomial.degree; k++)
            product = checked(host, AIR_MUL, product,
                              air_resize(host, AIR_I64, true, term->monomial.factors[k]));
        sum = checked(host, AIR_ADD, sum, product);
    }
    return sum;
}

int64_t common_divisor(int64_t one, int64_t other)
{
    if (one == INT64_MIN || other == INT64_MIN)
        return 1;
    return other ? common_divisor(other, one % other) : one < 0 ? -one : one;
}
