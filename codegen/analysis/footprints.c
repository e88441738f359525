/* Describes each access to the launch as a box: an origin, and a stride and a range per atom. */
#include "codegen/analysis/model.h"

/* The operands of a `touch`, in the making. */
struct footprint {
    struct air_value *origin;
    struct range hull; /* from its first byte up to its end */
    air_values terms;
    bool is_exact, has_data;
};

static void add_term(struct analysis *analysis, struct footprint *footprint, int level,
                     struct air_value *stride, struct range range)
{
    struct air_value *operands[] = {air_constant(analysis->function, AIR_I64, (uint64_t)level),
                                    stride, range.least, range.most};
    for (unsigned i = 0; i < 4; i++)
        VECTOR_PUSH(analysis->function, footprint->terms, operands[i]);
}

static bool is_first_use(const struct poly *poly, unsigned index)
{
    for (unsigned i = 0; i < index; i++)
        if (poly->terms[i].atom == poly->terms[index].atom)
            return false;
    return poly->terms[index].atom;
}

/* A distance between pointers is counted in bytes, though it only ever spans whole elements. */
static bool hides_alignment(const struct access *access, const struct poly *stride)
{
    return stride->count == 1 && stride->terms[0].coefficient == 1 && access->value->number > 1;
}

/* Fails if an atom is unbounded, or its stride would make the access look misaligned. */
static bool add_terms(struct analysis *analysis, const struct access *access,
                      struct footprint *footprint)
{
    struct air_builder host = host_builder(analysis);
    for (unsigned i = 0; i < access->offset.count; i++) {
        if (!is_first_use(&access->offset, i))
            continue;
        struct air_value *atom = access->offset.terms[i].atom, *loop = air_enclosing_loop(atom);
        struct range range = range_of(analysis->model, access->context, poly_variable(atom, true));
        struct poly stride = poly_stride_of(&access->offset, atom);
        bool is_index = atom == air_loop_index(loop);
        footprint->is_exact &= is_index;
        footprint->has_data |= is_data(analysis->model, atom);
        if (!range.least || (!is_index && hides_alignment(access, &stride)))
            return false;
        add_term(analysis, footprint,
                 is_index && (loop->flags & AIR_IS_LEVEL) ? (int)loop->number : PLAN_NO_LEVEL,
                 poly_build(&host, &stride), range);
    }
    return true;
}

/* All that data clauses say of a region, or else its declaration. */
static struct range extent_of(struct analysis *analysis, const struct air_value *region,
                              bool declared)
{
    struct air_builder host = host_builder(analysis);
    struct range hull = {0};
    AIR_EACH_VALUE(extent, analysis->loop->block) {
        if (extent->op != AIR_EXTENT || declared != !!(extent->flags & AIR_IS_OBJECT))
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

/* Cuts an estimate down to what is known to exist. A speculative load may stray beyond that. */
static bool cut_to_extent(struct analysis *analysis, const struct access *access,
                          struct footprint *footprint, bool is_bounded)
{
    const struct air_value *region = air_operand(access->value, 0);
    struct range extent = {0};
    if (footprint->has_data || !is_bounded)
        extent = extent_of(analysis, region, false);
    if (!extent.least)
        extent = extent_of(analysis, region, true);
    if (!extent.least || (access->value->flags & AIR_IS_SPECULATIVE))
        return false;
    struct air_builder host = host_builder(analysis);
    footprint->hull.least = air_binary(&host, AIR_SMAX, footprint->hull.least, extent.least);
    footprint->hull.most = air_binary(&host, AIR_SMIN, footprint->hull.most, extent.most);
    return true;
}

/* Makes the box all the elements of its hull. */
static void fill_hull(struct analysis *analysis, struct footprint *footprint, uint64_t bytes)
{
    struct air_builder host = host_builder(analysis);
    int64_t shift = __builtin_ctzll(bytes);
    struct air_value *last = air_binary_constant(&host, AIR_ADD, footprint->hull.most, -1);
    footprint->origin = air_constant(host.function, AIR_I64, 0);
    footprint->terms.count = 0;
    add_term(analysis, footprint, PLAN_NO_LEVEL, air_constant(host.function, AIR_I64, bytes),
             (struct range){air_binary_constant(&host, AIR_ASHR, footprint->hull.least, shift),
                            air_binary_constant(&host, AIR_ASHR, last, shift)});
}

/* A guard on a row or a column bounds the offset as written, and one on both the rejoined one. */
static struct range offset_range(struct analysis *analysis, const struct access *access)
{
    struct air_builder host = host_builder(analysis);
    struct poly written = linear_offset(analysis->model, access->value);
    struct range one = range_of(analysis->model, access->context, access->offset);
    if (poly_equal(&written, &access->offset))
        return one;
    struct range other = range_of(analysis->model, access->context, written);
    if (!one.least || !other.least)
        return one.least ? one : other;
    return (struct range){air_binary(&host, AIR_SMAX, one.least, other.least),
                          air_binary(&host, AIR_SMIN, one.most, other.most)};
}

static bool estimate(struct analysis *analysis, const struct access *access,
                     struct footprint *footprint, bool has_terms)
{
    struct air_builder host = host_builder(analysis);
    struct range hull = offset_range(analysis, access);
    uint64_t bytes = access->value->number;
    if (hull.least)
        footprint->hull =
            (struct range){hull.least, checked(&host, AIR_ADD, hull.most,
                                               air_constant(host.function, AIR_I64, bytes))};
    if (!cut_to_extent(analysis, access, footprint, hull.least) && !hull.least)
        return false;
    if (!has_terms)
        fill_hull(analysis, footprint, bytes);
    return true;
}

static void add_touch(struct analysis *analysis, const struct access *access,
                      const struct footprint *footprint)
{
    struct air_builder plan = plan_builder(analysis);
    struct air_value *operands[] = {context_happens(analysis->model, access->context),
                                    footprint->origin, footprint->hull.least, footprint->hull.most};
    struct air_value *touch = air_add(&plan, AIR_TOUCH, AIR_VOID, 4, operands);
    VECTOR_EACH(operand, footprint->terms)
        air_append_operand(analysis->function, touch, *operand);
    touch->number = access->value->number;
    touch->flags = (access->writes ? AIR_IS_WRITES : 0) | (access->held ? AIR_IS_HELD : 0) |
                   (footprint->is_exact ? AIR_IS_EXACT : 0) |
                   (access->held ? 0 : access->value->flags & AIR_IS_SPECULATIVE);
}

static bool plan_access(struct analysis *analysis, const struct array *array, struct access *access)
{
    struct air_builder host = host_builder(analysis);
    struct poly origin = poly_invariant_part(&access->offset);
    struct footprint footprint = {poly_build(&host, &origin),
                                  {air_constant(host.function, AIR_I64, (uint64_t)INT64_MIN),
                                   air_constant(host.function, AIR_I64, INT64_MAX)},
                                  .is_exact = access->context->is_box &&
                                              access->context->when.exact &&
                                              !(access->value->flags & AIR_IS_SPECULATIVE)};
    bool has_terms = add_terms(analysis, access, &footprint);
    access->is_exact = footprint.is_exact &= has_terms;
    if (!footprint.is_exact && !estimate(analysis, access, &footprint, has_terms))
        return refuse(analysis, access->value->position,
                      "there is no telling how much of '%s' it reaches; say so with a clause such "
                      "as '%s(%s[0:LENGTH])'",
                      array->name, array->is_written ? "inout" : "in", array->name);
    add_touch(analysis, access, &footprint);
    return true;
}

bool plan_footprints(struct analysis *analysis)
{
    VECTOR_EACH(array, analysis->arrays) {
        struct air_builder plan = plan_builder(analysis);
        air_add(&plan, AIR_ARRAY, AIR_VOID, 2, (struct air_value *[]){array->region, array->proved})
            ->text = array->name;
        VECTOR_EACH(access, array->accesses)
            if (!plan_access(analysis, array, access))
                return false;
    }
    return true;
}
