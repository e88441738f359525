#include "codegen/analysis/hull.h"

#include "codegen/analysis/assertions.h"
#include "codegen/analysis/rows.h"

struct range extent_of(struct analysis *analysis, const struct air_value *region, unsigned kind)
{
    struct air_builder host = host_builder(analysis);
    struct range hull = {0};
    VECTOR_EACH(item, analysis->model->extents) {
        const struct air_value *extent = *item;
        if (extent->flags != kind)
            continue;
        struct air_value *base = air_operand(extent, 0);
        struct range own = {air_operand(extent, 1), air_operand(extent, 2)};
        if (base->op == AIR_OFFSET) {
            own.least = checked(&host, AIR_ADD, own.least, air_operand(base, 1));
            own.most = checked(&host, AIR_ADD, own.most, air_operand(base, 1));
            base = air_operand(base, 0);
        }
        if (base != region)
            continue;
        hull.least = hull.least ? air_binary(&host, AIR_SMIN, hull.least, own.least) : own.least;
        hull.most = hull.most ? air_binary(&host, AIR_SMAX, hull.most, own.most) : own.most;
    }
    return hull;
}

/* Either may be unbounded. */
static struct range common_part(struct analysis *analysis, struct range one, struct range other)
{
    struct air_builder host = host_builder(analysis);
    if (!one.least || !other.least)
        return one.least ? one : other;
    return (struct range){air_binary(&host, AIR_SMAX, one.least, other.least),
                          air_binary(&host, AIR_SMIN, one.most, other.most)};
}

/* A guard on a row or a column bounds the offset as written, and one on both the rejoined one. */
static struct range offset_range(struct analysis *analysis, const struct access *access)
{
    struct poly written = linear_offset(analysis->model, access->value);
    take_row(&written);
    struct range range = range_of(analysis->model, access->context, access->offset);
    if (poly_equal(&written, &access->offset))
        return range;
    return common_part(analysis, range, range_of(analysis->model, access->context, written));
}

/* What is known to exist around the access. A speculative load may stray beyond that. */
static struct range known_extent(struct analysis *analysis, const struct access *access,
                                 bool is_bounded)
{
    const struct air_value *region = air_operand(access->value, 0);
    struct range extent = {0};
    if (access->value->flags & AIR_IS_SPECULATIVE)
        return extent;
    if (!is_bounded || is_data(analysis->model, air_operand(access->value, 1)))
        extent = extent_of(analysis, region, 0);
    return extent.least ? extent : extent_of(analysis, region, AIR_IS_OBJECT);
}

struct range hull_of(struct analysis *analysis, const struct access *access)
{
    struct air_builder host = host_builder(analysis);
    struct range hull =
        common_part(analysis, offset_range(analysis, access), asserted_offsets(analysis, access));
    if (hull.least)
        hull.most = checked(&host, AIR_ADD, hull.most,
                            air_constant(host.function, AIR_I64, access->value->number));
    return common_part(analysis, hull, known_extent(analysis, access, hull.least));
}
