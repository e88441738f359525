/* The terms in which definitions.c and divisions.c say what is known of one value. */
#ifndef ACCEL_ANALYSIS_DEFINING_H
#define ACCEL_ANALYSIS_DEFINING_H

#include "codegen/analysis/model.h"

struct defining {
    struct model *model;
    struct air_value *value;
    struct poly self;
};

static inline struct poly operand(const struct defining *defining, unsigned index)
{
    return linear_value(defining->model, air_operand(defining->value, index));
}

static inline struct poly plus(struct poly poly, int64_t number)
{
    return poly_add(poly, 1, poly_constant(number));
}

static inline struct condition within(const struct defining *defining, int64_t least, int64_t most)
{
    return between(defining->model, poly_constant(least), defining->self, poly_constant(most));
}

/* `below` where `poly` is negative, and `above` elsewhere. */
static inline struct condition by_sign(struct model *model, struct poly poly,
                                       struct condition below, struct condition above)
{
    return either(both(at_most(model, poly, poly_constant(-1)), below),
                  both(at_most(model, poly_constant(0), poly), above));
}

static inline struct condition define_choice(const struct defining *defining,
                                             struct condition if_first, struct poly first,
                                             struct condition if_second, struct poly second)
{
    return either(both(if_first, equal(defining->model, defining->self, first)),
                  both(if_second, equal(defining->model, defining->self, second)));
}

/* In either order, so that it holds of something even if the ends mean nothing. */
static inline struct condition between_ends(const struct defining *defining, struct air_value *one,
                                            struct air_value *other)
{
    struct model *model = defining->model;
    struct air_builder host = host_builder(model->analysis);
    return roughly(between(model, linear_value(model, air_binary(&host, AIR_SMIN, one, other)),
                           defining->self,
                           linear_value(model, air_binary(&host, AIR_SMAX, one, other))));
}

static inline struct range range_here(const struct defining *defining, struct poly poly)
{
    return range_of(defining->model, context_of(defining->model, defining->value->block), poly);
}

/* Of a quotient, a remainder or a right shift. */
struct condition define_division(const struct defining *defining);
/* Of an `and`. */
struct condition define_masked(const struct defining *defining);
/* Of a value that has only so many bits. */
struct condition define_narrow(const struct defining *defining, bool is_signed, uint64_t bits);

#endif
