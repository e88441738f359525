/* A split level is several loops of one count, or one that lies in a loop that is no level. Either
   way each index has elements of its own, so one thread can follow it through them all:

       for j: c[i][j] = 0;                            c[i][j] = 0;
       for k: for j: c[i][j] += a[i][k] * b[k][j];    for k: c[i][j] += a[i][k] * b[k][j];   */
#include "codegen/analysis/split.h"

#include "codegen/analysis/dependence.h"
#include "codegen/analysis/nest.h"
#include "codegen/analysis/subscripts.h"
#include "codegen/analysis/work.h"

/* The outermost loop that is no level yet, and whose index moves the access; or null. */
static struct air_value *find_mover(const struct access *access)
{
    struct air_value *mover = NULL;
    for (struct air_value *loop = air_enclosing_loop(access->value);
         loop && !(loop->flags & AIR_IS_LEVEL); loop = air_enclosing_loop(loop))
        if (poly_stride_of(&access->offset, air_loop_index(loop)).count)
            mover = loop;
    return mover;
}

static bool is_listed(air_values loops, const struct air_value *loop)
{
    VECTOR_EACH(listed, loops)
        if (*listed == loop)
            return true;
    return false;
}

/* Empty unless every access to a written array has one. */
static air_values list_movers(const struct analysis *analysis)
{
    air_values movers = {0};
    VECTOR_EACH(array, analysis->arrays)
        VECTOR_EACH(access, array->accesses) {
            if (!array->is_written || access->held)
                continue;
            struct air_value *mover = find_mover(access);
            if (!mover)
                return (air_values){0};
            if (!is_listed(movers, mover))
                VECTOR_PUSH(analysis->function, movers, mover);
        }
    return movers;
}

static bool can_be_member(struct analysis *analysis, air_values members,
                          const struct air_value *loop)
{
    VECTOR_EACH(other, members)
        if (air_is_inside(loop, *other) || air_operand(loop, 0) != air_operand(*other, 0))
            return false;
    return loop->operand_count == 1 && can_be_level(analysis, loop);
}

/* Any other loop would be repeated in full by every thread. */
static bool is_shared_out(air_values members, const struct air_value *loop)
{
    VECTOR_EACH(member, members)
        if (*member == loop || air_is_inside(loop, *member) || air_is_inside(*member, loop))
            return true;
    return false;
}

static bool fit_together(struct analysis *analysis, air_values members)
{
    VECTOR_EACH(member, members)
        if (!can_be_member(analysis, members, *member))
            return false;
    AIR_EACH_NESTED(loop, &analysis->loop->body)
        if (loop->op == AIR_LOOP && !is_shared_out(members, loop))
            return false;
    for (unsigned i = 0; i + 1 < analysis->loop->operand_count; i++)
        if (!keeps_last(analysis, analysis->loop, i))
            return false;
    return true;
}

static bool is_computed_once(const struct air_value *value)
{
    const struct air_value *loop = air_enclosing_loop(value);
    return !loop || ((loop->flags & AIR_IS_LEVEL) && is_computed_once(loop));
}

/* In terms of one index for each level. It fails if anything else in it may differ between two
   accesses that the same thread makes. */
static struct poly in_levels(const struct analysis *analysis, air_values members, struct poly poly)
{
    struct poly renamed = {0};
    for (unsigned i = 0; i < poly.count; i++) {
        struct term term = poly.terms[i];
        const struct air_value *loop = term.atom ? air_enclosing_loop(term.atom) : NULL;
        bool is_index = loop && term.atom == air_loop_index(loop);
        if (is_index && is_listed(members, loop))
            term.atom = air_loop_index(members.items[0]);
        else if (is_index && (loop->flags & AIR_IS_LEVEL))
            term.atom = air_loop_index(analysis->levels.items[loop->number]);
        else
            renamed.failed |= loop && !is_computed_once(term.atom);
        poly_add_term(&renamed, term);
    }
    return renamed;
}

static bool is_separated(struct analysis *analysis, air_values members, const struct array *array)
{
    struct layout layout = layout_of(analysis, array);
    for (unsigned axis = 0; axis < layout.strides.count; axis++) {
        struct stretch stretch = {0};
        VECTOR_EACH(access, array->accesses)
            if (!access->held)
                stretch_add(&stretch,
                            in_levels(analysis, members, subscript_of(&layout, access, axis)),
                            axis ? 1 : access->value->number);
        if (stretch_is_own(&stretch, members.items[0]))
            return true;
    }
    return false;
}

air_values split_find(struct analysis *analysis)
{
    air_values members = list_movers(analysis);
    if (!members.count || !fit_together(analysis, members))
        return (air_values){0};
    VECTOR_EACH(array, analysis->arrays)
        if (array->is_written &&
            (array->has_atomics || array->has_segments || is_work_array(analysis, array) ||
             !is_separated(analysis, members, array)))
            return (air_values){0};
    return members;
}

void split_note_proof(struct analysis *analysis)
{
    VECTOR_EACH(array, analysis->arrays)
        if (array->is_written)
            note_proof(analysis, array, array_is_unambiguous(analysis, array));
}
