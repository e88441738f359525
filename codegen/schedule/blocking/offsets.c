/* Offsets are read as polynomials modulo 2^64, in which an i32 stands for its signed value. */
#include "codegen/schedule/blocking/offsets.h"

#include <string.h>

enum { MOST_TERMS = 12, MOST_FACTORS = 3, MOST_STEPS = 64, MOST_COMPARED = 96 };

struct term {
    uint64_t coefficient;
    struct air_value *factors[MOST_FACTORS]; /* by descending id, and then null */
};

struct sum {
    unsigned count;
    bool is_too_large;
    struct term terms[MOST_TERMS];
};

struct known_offset {
    const struct air_value *region;
    struct air_value *value;
    struct sum sum;
    bool is_doubtful;
};

static void add_term(struct sum *sum, struct term term)
{
    struct term *like = sum->terms, *end = sum->terms + sum->count;
    while (like < end && memcmp(like->factors, term.factors, sizeof term.factors) != 0)
        like++;
    if (like < end && (like->coefficient += term.coefficient) == 0)
        *like = sum->terms[--sum->count];
    else if (like == end && term.coefficient && !(sum->is_too_large |= sum->count == MOST_TERMS))
        sum->terms[sum->count++] = term;
}

static void add_sum(struct sum *sum, const struct sum *other, uint64_t scale)
{
    sum->is_too_large |= other->is_too_large;
    for (unsigned i = 0; i < other->count; i++) {
        struct term term = other->terms[i];
        term.coefficient *= scale;
        add_term(sum, term);
    }
}

static bool add_factor(struct term *term, struct air_value *factor)
{
    for (unsigned i = 0; i < MOST_FACTORS && factor; i++)
        if (!term->factors[i] || term->factors[i]->id < factor->id) {
            struct air_value *displaced = term->factors[i];
            term->factors[i] = factor;
            factor = displaced;
        }
    return !factor;
}

static struct sum multiply(const struct sum *one, const struct sum *other)
{
    struct sum product = {.is_too_large = one->is_too_large || other->is_too_large};
    for (const struct term *left = one->terms; left < one->terms + one->count; left++)
        for (const struct term *right = other->terms; right < other->terms + other->count;
             right++) {
            struct term term = *left;
            term.coefficient *= right->coefficient;
            for (unsigned i = 0; i < MOST_FACTORS; i++)
                product.is_too_large |= !add_factor(&term, right->factors[i]);
            add_term(&product, term);
        }
    return product;
}

bool offsets_is_exact(const struct air_value *value)
{
    return value->type == AIR_I64 || (value->flags & AIR_IS_FITS);
}

static struct sum expand(struct air_value *value, unsigned *steps_left)
{
    struct sum sum = {0};
    bool opens = *steps_left > 0 && offsets_is_exact(value);
    *steps_left -= opens;
    if (opens && (value->op == AIR_SEXT || value->op == AIR_TRUNC))
        return expand(air_operand(value, 0), steps_left);
    if (opens && (value->op == AIR_ADD || value->op == AIR_SUB || value->op == AIR_MUL)) {
        sum = expand(air_operand(value, 0), steps_left);
        struct sum right = expand(air_operand(value, 1), steps_left);
        if (value->op == AIR_MUL)
            return multiply(&sum, &right);
        add_sum(&sum, &right, value->op == AIR_ADD ? 1 : UINT64_MAX);
    } else if (value->op == AIR_CONST) {
        add_term(&sum, (struct term){(uint64_t)air_signed(value->type, value->number), {0}});
    } else {
        add_term(&sum, (struct term){1, {value}});
    }
    return sum;
}

static struct air_value *build_term(struct air_builder *builder, const struct term *term)
{
    struct air_value *product = air_constant(builder->function, AIR_I64, term->coefficient);
    for (unsigned i = 0; i < MOST_FACTORS && term->factors[i]; i++)
        product = air_binary(builder, AIR_MUL, air_resize(builder, AIR_I64, true, term->factors[i]),
                             product);
    return product;
}

/* 0 for equals, 1 for a constant, and then more for a single term that is larger. */
static uint64_t cost_of(const struct sum *difference)
{
    const struct term *term = difference->terms;
    if (difference->is_too_large || difference->count > 1)
        return UINT64_MAX;
    if (difference->count == 0 || !term->factors[0])
        return difference->count;
    return 2 + (term->coefficient >> 63 ? -term->coefficient : term->coefficient);
}

static bool has_only_params(const struct term *term)
{
    for (unsigned i = 0; i < MOST_FACTORS && term->factors[i]; i++)
        if (term->factors[i]->op != AIR_PARAM)
            return false;
    return true;
}

/* A doubtful offset lends nothing that the other does not have too, since that may be undefined. */
static const struct known_offset *find_closest(const known_offsets *known,
                                               const struct known_offset *own, struct sum *least)
{
    const struct known_offset *best = NULL;
    *least = (struct sum){.is_too_large = true};
    for (unsigned i = known->count; i-- > 0 && known->count - i <= MOST_COMPARED;) {
        const struct known_offset *other = known->items[i];
        if (other->region != own->region)
            continue;
        struct sum difference = own->sum;
        add_sum(&difference, &other->sum, UINT64_MAX);
        if (cost_of(&difference) < cost_of(least) &&
            (!other->is_doubtful || difference.count == 0 || has_only_params(difference.terms))) {
            best = other;
            *least = difference;
        }
    }
    return best;
}

/* In 64 bits, where nothing overflows into undefined behaviour. */
static struct air_value *build_sum(struct air_builder *builder, const struct sum *sum)
{
    struct air_value *total = air_constant(builder->function, AIR_I64, 0);
    for (unsigned i = 0; i < sum->count; i++)
        total = air_binary(builder, AIR_ADD, total, build_term(builder, &sum->terms[i]));
    return total;
}

static struct air_value *relate(known_offsets *known, struct air_builder *builder,
                                struct known_offset wanted)
{
    struct known_offset *own = air_allocate(builder->function, 1, sizeof *own);
    *own = wanted;
    own->sum = expand(own->value, &(unsigned){MOST_STEPS});
    struct sum difference;
    const struct known_offset *best = find_closest(known, own, &difference);
    if (best && difference.count == 0)
        return best->value;
    if (best)
        own->value =
            air_binary(builder, AIR_ADD, best->value, build_term(builder, difference.terms));
    else if (own->is_doubtful && !own->sum.is_too_large)
        own->value = build_sum(builder, &own->sum);
    VECTOR_PUSH(builder->function, *known, own);
    return own->value;
}

struct air_value *offsets_relate(known_offsets *known, struct air_builder *builder,
                                 const struct air_value *region, struct air_value *offset)
{
    return relate(known, builder, (struct known_offset){region, offset, .is_doubtful = false});
}

struct air_value *offsets_relate_doubtful(known_offsets *known, struct air_builder *builder,
                                          const struct air_value *region, struct air_value *offset)
{
    return relate(known, builder, (struct known_offset){region, offset, .is_doubtful = true});
}
