/* Bounds a floating-point number that is clamped before it becomes a subscript. A bound
   says nothing of a NaN, which C does not allow to be converted. */
#include "codegen/analysis/model.h"

enum { DEEPEST = 6 };

struct search {
    struct analysis *analysis;
    struct air_builder host;
    bool is_upper;
};

static struct air_value *bound_of(struct search *search, struct air_value *value, unsigned depth);

/* The invariant that `value` does not pass if `test` is as `holds` says, or null. A comparison
   with a NaN for a limit fails, and then gives a NaN for a bound. */
static struct air_value *bound_by_test(const struct search *search, const struct air_value *test,
                                       bool holds, const struct air_value *value)
{
    if (test->op == (holds ? AIR_AND : AIR_OR)) {
        struct air_value *first = bound_by_test(search, air_operand(test, 0), holds, value);
        return first ? first : bound_by_test(search, air_operand(test, 1), holds, value);
    }
    if (test->op != AIR_FLT && test->op != AIR_FLE)
        return NULL;
    struct air_value *limit = air_operand(test, holds == search->is_upper);
    return air_operand(test, holds != search->is_upper) == value &&
                   !is_variant(search->analysis, limit)
               ? limit
               : NULL;
}

/* A NaN must spread, so this is no fmin or fmax. */
static struct air_value *looser(struct search *search, struct air_value *one,
                                struct air_value *other)
{
    if (!one || !other)
        return NULL;
    struct air_builder *host = &search->host;
    struct air_value *extreme =
        air_binary(host, search->is_upper ? AIR_FMAX : AIR_FMIN, one, other);
    extreme = air_select(host, air_binary(host, AIR_FNE, one, one), one, extreme);
    return air_select(host, air_binary(host, AIR_FNE, other, other), other, extreme);
}

static struct air_value *bound_of_arm(struct search *search, const struct air_value *select,
                                      bool holds, unsigned depth)
{
    struct air_value *arm = air_operand(select, holds ? 1 : 2);
    struct air_value *bound = bound_by_test(search, air_operand(select, 0), holds, arm);
    return bound ? bound : bound_of(search, arm, depth);
}

/* fmin is at most an invariant operand, and at least the lesser bound; fmax likewise. */
static struct air_value *bound_of_extreme(struct search *search, const struct air_value *value,
                                          unsigned depth)
{
    struct air_value *one = air_operand(value, 0), *other = air_operand(value, 1);
    struct air_value *limit = is_variant(search->analysis, one) ? other : one;
    if (search->is_upper == (value->op == AIR_FMIN) && !is_variant(search->analysis, limit))
        return limit;
    return looser(search, bound_of(search, one, depth), bound_of(search, other, depth));
}

static struct air_value *bound_of(struct search *search, struct air_value *value, unsigned depth)
{
    if (!is_variant(search->analysis, value))
        return value;
    if (depth++ > DEEPEST)
        return NULL;
    if (value->op == AIR_SELECT)
        return looser(search, bound_of_arm(search, value, true, depth),
                      bound_of_arm(search, value, false, depth));
    if (value->op == AIR_FMIN || value->op == AIR_FMAX)
        return bound_of_extreme(search, value, depth);
    if (value->op == AIR_FABS && !search->is_upper)
        return air_float_constant(search->host.function, value->type, 0);
    bool keeps_order = value->op == AIR_FLOOR || value->op == AIR_CEIL || value->op == AIR_FTRUNC ||
                       value->op == AIR_RINT || value->op == AIR_FCONVERT;
    struct air_value *inner = keeps_order ? bound_of(search, air_operand(value, 0), depth) : NULL;
    return inner ? air_compute(&search->host, value->op, value->type, 0, 1, &inner) : NULL;
}

/* As an i64. In a launch where it is a NaN or too large, it is the limit of the integer's type. */
static struct air_value *whole_bound(struct search *search, const struct air_value *conversion)
{
    struct air_builder *host = &search->host;
    struct air_value *bound = bound_of(search, air_operand(conversion, 0), 0);
    if (!bound)
        return NULL;
    int64_t most = conversion->type == AIR_I32 ? INT32_MAX : INT64_MAX;
    bound = air_convert(host, AIR_FCONVERT, AIR_F64, bound);
    struct air_value *fits = air_binary(host, AIR_FLT, air_unary(host, AIR_FABS, bound),
                                        air_float_constant(host->function, AIR_F64, (double)most));
    return air_select(
        host, fits, air_convert(host, AIR_FTOSI, AIR_I64, bound),
        air_constant(host->function, AIR_I64, (uint64_t)(search->is_upper ? most : -most - 1)));
}

struct range range_of_clamped(struct model *model, const struct air_value *conversion)
{
    struct search search = {model->analysis, host_builder(model->analysis), false};
    struct air_value *least = whole_bound(&search, conversion);
    search.is_upper = true;
    struct air_value *most = whole_bound(&search, conversion);
    if (!least || !most || !is_variant(model->analysis, conversion))
        return (struct range){0};
    /* An unsigned number beyond the signed limit reads as negative. */
    int64_t limit = conversion->type == AIR_I32 ? INT32_MAX : INT64_MAX;
    if (conversion->op == AIR_FTOUI)
        least =
            air_select(&search.host, air_binary_constant(&search.host, AIR_SLT, most, limit), least,
                       air_constant(search.host.function, AIR_I64, (uint64_t)(-limit - 1)));
    return (struct range){least, most};
}
