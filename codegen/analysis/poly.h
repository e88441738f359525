/* Polynomials over AIR values, each read as a signed integer. A term has at most one value that
   varies in the nest, its atom, and any invariant factors: `i * n + j` has the terms n*i and j. */
#ifndef ACCEL_ANALYSIS_POLY_H
#define ACCEL_ANALYSIS_POLY_H

#include "codegen/air/build.h"

enum { POLY_MOST_TERMS = 20, POLY_MOST_FACTORS = 5 };

/* A product of invariant values, sorted by id. */
struct monomial {
    unsigned degree;
    struct air_value *factors[POLY_MOST_FACTORS];
};

struct term {
    int64_t coefficient;
    struct air_value *atom; /* null in an invariant term */
    struct monomial monomial;
};

struct poly {
    bool failed; /* it cannot be written so, and neither can anything made from it */
    unsigned count;
    struct term terms[POLY_MOST_TERMS];
};

struct poly poly_constant(int64_t number);
struct poly poly_variable(struct air_value *value, bool is_variant);
void poly_add_term(struct poly *sum, struct term term);
/* one + scale * other */
struct poly poly_add(struct poly one, int64_t scale, struct poly other);
struct poly poly_multiply(struct poly one, struct poly other);

/* Puts `replacement` in place of a factor. */
struct poly poly_substitute(struct poly poly, struct air_value *factor, struct poly replacement);

bool poly_is_constant(const struct poly *poly);
bool poly_is_invariant(const struct poly *poly);
/* Whether no atom has an invariant factor. */
bool poly_is_affine(const struct poly *poly);
bool poly_equal(const struct poly *one, const struct poly *other);
struct poly poly_invariant_part(const struct poly *poly);
struct poly poly_variant_part(const struct poly *poly);
/* What `atom` is multiplied by. */
struct poly poly_stride_of(const struct poly *poly, const struct air_value *atom);

bool monomial_equal(const struct monomial *one, const struct monomial *other);
/* Divides in place. Returns false, changing nothing, if that leaves a remainder. */
bool monomial_divide(struct monomial *dividend, const struct monomial *divisor);

/* The greatest, or for the most negative number just 1. */
int64_t common_divisor(int64_t one, int64_t other);

/* Code for an invariant polynomial, as an i64. An overflow makes the plan fail. */
struct air_value *poly_build(struct air_builder *host, const struct poly *poly);
struct air_value *checked(struct air_builder *host, enum air_op op, struct air_value *left,
                          struct air_value *right);

#endif
