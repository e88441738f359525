/* Describes each access to the launch as a box: an origin, and a stride and a range per atom. */
#include "codegen/analysis/footprints.h"

#include "codegen/analysis/boundless.h"
#include "codegen/analysis/held.h"
#include "codegen/analysis/hull.h"
#include "codegen/analysis/starts.h"
#include "codegen/analysis/sums.h"
#include "codegen/analysis/tickets.h"
#include "codegen/analysis/work.h"

enum { TYPICAL_ROW_BYTES = 4096 };

/* The operands of a `touch`, in the making. */
struct footprint {
    struct air_value *origin;
    struct range hull; /* from its first byte up to its end */
    air_values terms;
    bool is_exact;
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
    struct poly offset = without_tiles(analysis->model, access->offset);
    for (unsigned i = 0; i < offset.count; i++) {
        if (!is_first_use(&offset, i))
            continue;
        struct air_value *atom = offset.terms[i].atom, *loop = air_enclosing_loop(atom);
        struct range range = range_of(analysis->model, access->context, poly_variable(atom, true));
        struct poly stride = poly_stride_of(&offset, atom);
        bool is_index = atom == air_loop_index(loop);
        footprint->is_exact &= is_index;

        if (!range.least || (!is_index && hides_alignment(access, &stride)))
            return false;
        add_term(analysis, footprint,
                 is_index && (loop->flags & AIR_IS_LEVEL) ? (int)loop->number : PLAN_NO_LEVEL,
                 poly_build(&host, &stride), range);
    }
    return true;
}

static bool has_term(const struct footprint *footprint, uint64_t level)
{
    for (unsigned i = 0; i < footprint->terms.count; i += 4)
        if (footprint->terms.items[i]->number == level)
            return true;
    return false;
}

/* Tells the schedule that a step along a level leads to another row, and so far away. */
static void add_row_terms(struct analysis *analysis, struct air_value *pointer,
                          struct footprint *footprint)
{
    struct access load = access_of(analysis, pointer);
    struct air_value *zero = air_constant(analysis->function, AIR_I64, 0);
    for (struct air_value *loop = pointer; (loop = air_enclosing_loop(loop));)
        if ((loop->flags & AIR_IS_LEVEL) &&
            poly_stride_of(&load.offset, air_loop_index(loop)).count &&
            !has_term(footprint, loop->number))
            add_term(analysis, footprint, (int)loop->number,
                     air_constant(analysis->function, AIR_I64, TYPICAL_ROW_BYTES),
                     (struct range){zero, zero});
    if (load.pointer)
        add_row_terms(analysis, load.pointer, footprint);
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

static bool stores_float(const struct air_value *access)
{
    return access->op == AIR_STORE && air_type_is_float(air_operand(access, 2)->type);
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
                   (stores_float(access->value) ? AIR_IS_FLOAT : 0) |
                   (access->value->flags & AIR_IS_ATOMIC) |
                   (access->pointer ? 0 : access->value->flags & AIR_IS_SKIPPED) |
                   (draws_tickets(analysis, access->value) ? AIR_IS_COUNTER : 0) |
                   (access->value->flags & (access->held ? AIR_IS_FRAGILE : AIR_IS_SPECULATIVE));
}

bool plan_access(struct analysis *analysis, struct access *access)
{
    struct air_builder host = host_builder(analysis);
    struct poly origin = poly_invariant_part(&access->offset);
    struct footprint footprint = {poly_build(&host, &origin),
                                  {air_constant(host.function, AIR_I64, (uint64_t)INT64_MIN),
                                   air_constant(host.function, AIR_I64, INT64_MAX)},
                                  .is_exact = access->context->is_box && !access->pointer &&
                                              access->context->when.exact &&
                                              !(access->value->flags & AIR_IS_SPECULATIVE)};
    footprint.is_exact &=
        access->writes ? !(access->value->flags & AIR_IS_ATOMIC) : !analysis->model->has_assertions;
    bool has_terms = add_terms(analysis, access, &footprint);
    access->is_exact = footprint.is_exact &= has_terms;
    if (!footprint.is_exact)
        footprint.hull = hull_of(analysis, access);
    if (!footprint.hull.least)
        return accept_boundless(analysis, access->value);
    if (!has_terms)
        fill_hull(analysis, &footprint, access->value->number);
    if (access->pointer)
        add_row_terms(analysis, access->pointer, &footprint);
    add_touch(analysis, access, &footprint);
    return true;
}

/* Those of one accumulator, or with null those of none. */
static bool plan_accesses(struct analysis *analysis, const struct array *array,
                          const struct candidate *candidate)
{
    VECTOR_EACH(access, array->accesses)
        if (access->candidate == candidate && !plan_access(analysis, access))
            return false;
    return true;
}

void add_array_heading(struct analysis *analysis, const struct array *array)
{
    struct air_builder plan = plan_builder(analysis);
    struct air_value *heading = air_add(&plan, AIR_ARRAY, AIR_VOID, 2,
                                        (struct air_value *[]){array->region, array->proved});
    heading->text = array->name;
    heading->flags =
        (array->has_segments ? AIR_IS_SEGMENTS : 0) | (array->is_loose ? AIR_IS_LOOSE : 0);
}

bool plan_footprints(struct analysis *analysis)
{
    add_held_accesses(analysis);
    VECTOR_EACH(array, analysis->arrays) {
        add_array_heading(analysis, array);
        if (!plan_accesses(analysis, array, NULL))
            return false;
        VECTOR_EACH(candidate, analysis->candidates)
            if (add_updates(analysis, array, *candidate) &&
                !plan_accesses(analysis, array, *candidate))
                return false;
        if (array->work.is_work && !plan_work_array(analysis, array))
            return false;
    }
    return true;
}
