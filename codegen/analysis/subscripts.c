#include "codegen/analysis/subscripts.h"

/* A term with an atom has its own stride. Any other goes to the largest that divides it. */
static unsigned axis_of(const struct layout *layout, const struct term *term)
{
    unsigned best = 0;
    for (unsigned axis = 1; axis < layout->strides.count; axis++) {
        const struct monomial *stride = &layout->strides.items[axis].monomial;
        struct monomial rest = term->monomial;
        if (monomial_divide(&rest, stride) && !(term->atom && rest.degree) &&
            stride->degree > layout->strides.items[best].monomial.degree)
            best = axis;
    }
    return best;
}

struct layout layout_of(struct analysis *analysis, const struct array *array)
{
    struct layout layout = {0};
    VECTOR_PUSH(analysis->function, layout.strides, ((struct term){.coefficient = 1}));
    VECTOR_EACH(access, array->accesses)
        for (unsigned i = 0; i < access->offset.count; i++) {
            const struct term *term = &access->offset.terms[i];
            if (term->atom && term->monomial.degree && axis_of(&layout, term) == 0)
                VECTOR_PUSH(analysis->function, layout.strides,
                            ((struct term){0, NULL, term->monomial}));
        }
    VECTOR_EACH(access, array->accesses)
        for (unsigned i = 0; i < access->offset.count; i++) {
            const struct term *term = &access->offset.terms[i];
            int64_t *scale = &layout.strides.items[axis_of(&layout, term)].coefficient;
            *scale = common_divisor(*scale, term->coefficient);
        }
    return layout;
}

struct poly subscript_of(const struct layout *layout, const struct access *access, unsigned axis)
{
    const struct term *stride = &layout->strides.items[axis];
    struct poly subscript = {0};
    for (unsigned i = 0; i < access->offset.count; i++) {
        struct term term = access->offset.terms[i];
        if (axis_of(layout, &term) != axis)
            continue;
        term.coefficient /= stride->coefficient;
        monomial_divide(&term.monomial, &stride->monomial);
        poly_add_term(&subscript, term);
    }
    return subscript;
}

/* What the subscript gains with each iteration of `loop`; 0 if more in that loop affects it. */
static int64_t step_in(const struct poly *subscript, const struct air_value *loop)
{
    int64_t step = 0;
    for (const struct term *term = subscript->terms; term < subscript->terms + subscript->count;
         term++) {
        if (term->atom == air_loop_index(loop))
            step = common_divisor(term->coefficient, 0);
        else if (term->atom && air_is_inside(term->atom, loop))
            return 0;
    }
    return step;
}

void stretch_add(struct stretch *stretch, struct poly subscript, uint64_t width)
{
    if (stretch->begin == stretch->end)
        stretch->first = subscript;
    struct poly shift = poly_add(subscript, -1, stretch->first);
    stretch->is_uneven |= subscript.failed || shift.failed || !poly_is_constant(&shift);
    __int128 begin = shift.count ? shift.terms[0].coefficient : 0, end = begin + width;
    stretch->begin = begin < stretch->begin ? begin : stretch->begin;
    stretch->end = end > stretch->end ? end : stretch->end;
}

bool stretch_is_own(const struct stretch *stretch, const struct air_value *loop)
{
    return !stretch->is_uneven && stretch->end - stretch->begin <= step_in(&stretch->first, loop);
}

static bool axis_separates(const struct layout *layout, const struct array *array,
                           const struct air_value *loop, unsigned axis)
{
    struct stretch stretch = {0};
    VECTOR_EACH(access, array->accesses) {
        stretch_add(&stretch, subscript_of(layout, access, axis), axis ? 1 : access->value->number);
        if (access->pointer || access->held || !air_is_inside(access->value, loop) ||
            stretch.is_uneven)
            return false;
    }
    return stretch_is_own(&stretch, loop);
}

bool layout_separates(const struct layout *layout, const struct array *array,
                      const struct air_value *loop)
{
    for (unsigned axis = 0; axis < layout->strides.count; axis++)
        if (axis_separates(layout, array, loop, axis))
            return true;
    return false;
}

/* How far apart two subscripts on an axis can be, or null if there is no telling. */
static struct air_value *spread_of(struct analysis *analysis, const struct layout *layout,
                                   const struct array *array, unsigned axis)
{
    struct air_builder host = host_builder(analysis);
    struct air_value *far = air_constant(host.function, AIR_I64, INT64_MAX / 4);
    struct range hull = {far, air_binary_constant(&host, AIR_MUL, far, -1)};
    VECTOR_EACH(access, array->accesses) {
        struct range own =
            range_of(analysis->model, access->context, subscript_of(layout, access, axis));
        if (!own.least)
            return NULL;
        if (axis == 0)
            own.most = checked(&host, AIR_ADD, own.most,
                               air_constant(host.function, AIR_I64, access->value->number - 1));
        struct air_value *happens = context_happens(analysis->model, access->context);
        hull.least = air_select(&host, happens, air_binary(&host, AIR_SMIN, hull.least, own.least),
                                hull.least);
        hull.most =
            air_select(&host, happens, air_binary(&host, AIR_SMAX, hull.most, own.most), hull.most);
    }
    return air_binary_constant(&host, AIR_SMAX, checked(&host, AIR_SUB, hull.most, hull.least), 0);
}

struct axis {
    struct air_value *stride; /* without its sign */
    struct air_value *reach;  /* the stride times the spread; null if unbounded */
};

/* Whether a step along `axes[own]` is longer than all the shorter axes reach together. */
static struct air_value *outreaches(struct air_builder *host, const struct axis *axes,
                                    unsigned count, unsigned own)
{
    struct air_value *zero = air_constant(host->function, AIR_I64, 0), *covered = axes[0].reach;
    struct air_value *holds = air_constant(host->function, AIR_I1, 1);
    for (unsigned other = 1; other < count; other++) {
        if (other == own)
            continue;
        struct air_value *is_shorter =
            air_binary(host, AIR_SLE, axes[other].stride, axes[own].stride);
        if (axes[other].reach)
            covered = checked(host, AIR_ADD, covered,
                              air_select(host, is_shorter, axes[other].reach, zero));
        else
            holds = air_binary(host, AIR_AND, holds, air_not(host, is_shorter));
    }
    return air_binary(host, AIR_AND, holds, air_binary(host, AIR_SLT, covered, axes[own].stride));
}

struct air_value *layout_is_unambiguous(struct analysis *analysis, const struct layout *layout,
                                        const struct array *array)
{
    struct air_builder host = host_builder(analysis);
    unsigned count = layout->strides.count;
    struct air_value *holds = air_constant(host.function, AIR_I1, 1);
    struct axis *axes = air_allocate(host.function, count, sizeof *axes);
    for (unsigned i = 0; count > 1 && i < count; i++) {
        struct poly stride = {.count = 1, .terms = {layout->strides.items[i]}};
        struct poly negated = poly_add(poly_constant(0), -1, stride);
        struct air_value *spread = spread_of(analysis, layout, array, i);
        if (!spread && i == 0)
            return air_constant(host.function, AIR_I1, 0);
        axes[i].stride =
            air_binary(&host, AIR_SMAX, poly_build(&host, &stride), poly_build(&host, &negated));
        axes[i].reach = spread ? checked(&host, AIR_MUL, axes[i].stride, spread) : NULL;
    }
    for (unsigned i = 1; i < count; i++)
        holds = air_binary(&host, AIR_AND, holds, outreaches(&host, axes, count, i));
    return holds;
}
