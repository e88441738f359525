/* The notes of the report option: what spreads over threads, what is copied, what is reduced. */
#include "codegen/analysis/model.h"
#include "codegen/analysis/sums.h"

#include <inttypes.h>

enum { DEEPEST_NAME = 6 };

static void say(struct analysis *analysis, air_position position, const char *text)
{
    VECTOR_PUSH(analysis->function, analysis->verdict.report,
                ((struct remark){position ? position : analysis->loop->position, text}));
}

/* A count or a bound as the user would write it, leaving out the case of an empty loop. */
static struct poly plain_form(struct model *model, struct air_value *value)
{
    while ((value->op == AIR_SMAX && air_is_constant(air_operand(value, 1), 0)) ||
           (value->op == AIR_SELECT && air_is_constant(air_operand(value, 2), 0)) ||
           value->op == AIR_ZEXT)
        value = air_operand(value, value->op == AIR_SELECT);
    return linear_modular(model, value);
}

static const char *spell_poly(struct model *model, const struct poly *poly, unsigned depth);

/* Null if the value has no name and no simple formula. */
static const char *spell_factor(struct model *model, struct air_value *value, unsigned depth)
{
    struct air_function *function = model->analysis->function;
    if (value->op == AIR_PARAM || value->op == AIR_LOAD)
        return value->text;
    if (air_has(value, AIR_NARROWS))
        return spell_factor(model, air_operand(value, 0), depth);
    struct poly plain = plain_form(model, value), whole = poly_variable(value, false);
    if (depth > DEEPEST_NAME || poly_equal(&plain, &whole))
        return NULL;
    const char *inner = spell_poly(model, &plain, depth + 1);
    return inner && plain.count > 1 ? air_format(function, "(%s)", inner) : inner;
}

static const char *spell_term(struct model *model, const struct term *term, unsigned depth)
{
    struct air_function *function = model->analysis->function;
    int64_t size = common_divisor(term->coefficient, 0);
    const char *text =
        size != 1 || !term->monomial.degree ? air_format(function, "%" PRId64, size) : "";
    for (unsigned i = 0; text && i < term->monomial.degree; i++) {
        const char *factor = spell_factor(model, term->monomial.factors[i], depth);
        text = factor ? air_format(function, "%s%s%s", text, *text ? "*" : "", factor) : NULL;
    }
    return text;
}

static const char *spell_poly(struct model *model, const struct poly *poly, unsigned depth)
{
    const char *text = poly->failed ? NULL : poly->count ? "" : "0";
    for (unsigned degree = POLY_MOST_FACTORS + 1; degree-- > 0;)
        for (unsigned i = 0; text && i < poly->count; i++) {
            if (poly->terms[i].monomial.degree != degree)
                continue;
            const char *term = spell_term(model, &poly->terms[i], depth);
            bool is_negative = poly->terms[i].coefficient < 0;
            const char *sign = *text ? (is_negative ? " - " : " + ") : (is_negative ? "-" : "");
            text = term ? air_format(model->analysis->function, "%s%s%s", text, sign, term) : NULL;
        }
    return text;
}

/* The first or the last offset of a box, taking its invariants to be positive. */
static struct poly corner(struct model *model, const struct access *access, bool is_last)
{
    struct poly sum = poly_invariant_part(&access->offset);
    for (unsigned i = 0; i < access->offset.count; i++) {
        struct term term = access->offset.terms[i];
        if (!term.atom || (term.coefficient > 0) != is_last)
            continue;
        struct poly count = plain_form(model, air_operand(air_enclosing_loop(term.atom), 0));
        struct poly stride = {.count = 1, .terms = {{term.coefficient, NULL, term.monomial}}};
        sum = poly_add(sum, 1, poly_multiply(stride, poly_add(count, -1, poly_constant(1))));
    }
    return poly_add(sum, is_last, poly_constant((int64_t)access->value->number));
}

/* The one that is further out, as the terms of highest degree have it. */
static struct poly outer_of(struct poly one, struct poly other, bool is_last)
{
    struct poly difference = poly_add(other, -1, one);
    const struct term *leading = NULL;
    for (unsigned i = 0; i < difference.count; i++)
        if (!leading || difference.terms[i].monomial.degree > leading->monomial.degree)
            leading = &difference.terms[i];
    return leading && (leading->coefficient > 0) == is_last ? other : one;
}

/* The bytes that the reads or the writes of an array cover, or null if there are none. */
static const char *spell_span(struct analysis *analysis, const struct array *array, bool writes)
{
    struct poly ends[2] = {0};
    unsigned count = 0;
    VECTOR_EACH(access, array->accesses) {
        if (access->held || access->writes != writes)
            continue;
        if (!access->is_exact)
            return writes ? "the bytes that changed" : "a range estimated at the launch";
        for (unsigned end = 0; end < 2; end++) {
            struct poly own = corner(analysis->model, access, end);
            ends[end] = count ? outer_of(ends[end], own, end) : own;
        }
        count++;
    }
    const char *first = spell_poly(analysis->model, &ends[0], 0);
    const char *last = spell_poly(analysis->model, &ends[1], 0);
    if (count && first && last)
        return air_format(analysis->function, "from byte %s up to %s", first, last);
    return count ? "a range worked out at the launch" : NULL;
}

static void describe_array(struct analysis *analysis, const struct array *array)
{
    if (array->work.is_work) {
        say(analysis, 0,
            air_format(analysis->function, "'%s' is private%s", array->name,
                       array->work.is_kept ? ", and keeps its last contents" : ""));
        return;
    }
    const char *read = spell_span(analysis, array, false),
               *written = spell_span(analysis, array, true);
    if (array->has_atomics)
        say(analysis, 0, air_format(analysis->function, "updates '%s' atomically", array->name));
    if (read)
        say(analysis, 0, air_format(analysis->function, "copies '%s' in: %s", array->name, read));
    if (written)
        say(analysis, 0,
            air_format(analysis->function, "copies '%s' out: %s", array->name, written));
}

static void describe_accumulator(struct analysis *analysis, const struct candidate *candidate)
{
    struct accumulator accumulator = accumulator_read(candidate->region, 0);
    const char *means = accumulator_is_flag(&accumulator)          ? "whose stores are all alike"
                        : accumulator_is_integer_sum(&accumulator) ? "by atomic additions"
                                                                   : "in copies merged in order";
    say(analysis, 0,
        air_format(analysis->function, "'%s' is a reduction: %s, %s", accumulator.operation.name,
                   accumulator_spelling(&accumulator), means));
}

static void describe_loop(struct analysis *analysis, struct air_value *loop)
{
    struct air_function *function = analysis->function;
    if (!(loop->flags & AIR_IS_LEVEL)) {
        say(analysis, loop->position,
            loop->flags & AIR_IS_DISTINCT ? "the threads of a group can share this loop"
                                          : "this loop runs in order within each thread");
        return;
    }
    struct air_value *count = air_operand(loop, 0);
    struct poly plain = plain_form(analysis->model, count);
    const char *size = is_variant(analysis, count) ? NULL : spell_poly(analysis->model, &plain, 0);
    say(analysis, loop->position,
        air_format(function, "level %" PRIu64 " of the grid has a thread for each of %s iterations",
                   loop->number, size ? air_format(function, "its %s", size) : "its"));
}

static void describe_scalars(struct analysis *analysis)
{
    struct air_function *function = analysis->function;
    const char *leader = NULL;
    AIR_EACH_VALUE(value, analysis->loop->block) {
        if (value->op != AIR_REDUCE)
            continue;
        enum reduction_kind kind = (enum reduction_kind)air_operand(value, 1)->number;
        leader = kind == REDUCE_COMPANION ? leader : value->text;
        const char *role =
            kind == REDUCE_LAST ? "is private, and keeps its last value"
            : kind == REDUCE_COMPANION
                ? air_format(function, "goes with '%s'", leader)
                : air_format(function, "is a reduction: %s", reduction_spelling(kind));
        say(analysis, 0, air_format(function, "'%s' %s", value->text, role));
    }
}

bool describe_plan(struct analysis *analysis)
{
    if (!analysis->wants_report)
        return true;
    AIR_EACH_NESTED(value, &analysis->function->body)
        if (value->op == AIR_LOOP)
            describe_loop(analysis, value);
    VECTOR_EACH(candidate, analysis->candidates)
        if ((*candidate)->region && (*candidate)->always_meets)
            describe_accumulator(analysis, *candidate);
    VECTOR_EACH(array, analysis->arrays)
        describe_array(analysis, array);
    describe_scalars(analysis);
    return true;
}
