/* The touches of a host loop. It often reaches a few bytes that lie far apart, such as the rim of a
   grid or some probes, so a hull would be far too much. And what it is sure to write need not be
   fetched, so that is worth more trouble than for a kernel. */
#include "codegen/analysis/boundless.h"
#include "codegen/analysis/footprints.h"
#include "codegen/analysis/held.h"
#include "codegen/analysis/rows.h"

#include <stdlib.h>

enum { MOST_PIECES = 12, SMALL_GAP = 512 };

/* Whether an offset in rows has no atom, or else steps evenly with an index that is not yet taken,
   and without gaps if it `must_be_dense`. */
static bool steps_alone(struct analysis *analysis, const struct access *access, bool must_be_dense,
                        air_values *taken)
{
    struct poly varying = poly_variant_part(&access->offset);
    if (varying.count != 1)
        return varying.count == 0;
    VECTOR_EACH(index, *taken)
        if (*index == varying.terms->atom)
            return false;
    VECTOR_PUSH(analysis->function, *taken, varying.terms->atom);
    uint64_t step = (uint64_t)llabs(varying.terms->coefficient), bytes = access->value->number;
    return follows_indexes(access) && poly_is_affine(&varying) &&
           (must_be_dense ? step == bytes : step >= bytes);
}

/* Whether a store in rows surely writes all that a survey finds for it. */
static bool fills_its_rows(struct analysis *analysis, const struct access *store)
{
    air_values taken = {0};
    bool fills = store->context->is_box && store->context->when.exact &&
                 steps_alone(analysis, store, true, &taken);
    for (struct access link = *store; fills && link.pointer;) {
        link = access_of(analysis, link.pointer);
        fills = steps_alone(analysis, &link, false, &taken);
    }
    return fills;
}

/* Only a survey can tell where a string ends. */
static void survey_scattered(struct analysis *analysis, struct access *access)
{
    bool is_string = access->value->flags & AIR_IS_OBJECT;
    if (follows_indexes(access) && !is_string)
        return;
    if (prepare_survey(analysis, access->value))
        access->value->flags |= AIR_IS_LOOSE;
    else if (is_string)
        accept_boundless(analysis, access->value);
}

/* An ordinary survey takes all of a row from the first element reached to the last. */
static void classify_in_rows(struct analysis *analysis, struct access *access)
{
    struct poly varying = poly_variant_part(&access->offset);
    bool is_dense = varying.count == 1 && follows_indexes(access) && poly_is_affine(&varying) &&
                    llabs(varying.terms->coefficient) < SMALL_GAP;
    if (access->writes && access->pointer && fills_its_rows(analysis, access))
        access->value->flags |= AIR_IS_EXACT;
    else if (varying.count > 0 && !is_dense)
        access->value->flags |= AIR_IS_LOOSE;
}

bool refine_host_accesses(struct analysis *analysis)
{
    VECTOR_EACH(array, analysis->arrays) {
        array->is_loose = false;
        VECTOR_EACH(access, array->accesses)
            if (array->region->op == AIR_ROWS)
                classify_in_rows(analysis, access);
            else
                survey_scattered(analysis, access);
    }
    return true;
}

/* A guard such as `i == 0 || j == 0` has a piece for each side, and each gets its own touch. */
static bool plan_pieces(struct analysis *analysis, struct access *access)
{
    struct context *whole = access->context;
    int count = isl_set_n_basic_set(whole->outline);
    if (whole->is_box || count < 2 || count > MOST_PIECES)
        return plan_access(analysis, access);
    isl_basic_set_list *pieces = isl_set_get_basic_set_list(whole->outline);
    bool succeeded = true;
    for (int i = 0; i < count && succeeded; i++) {
        struct context *context = air_allocate(analysis->function, 1, sizeof *context);
        context->outline = isl_set_from_basic_set(isl_basic_set_list_get_at(pieces, i));
        VECTOR_PUSH(analysis->function, analysis->model->all_contexts, context);
        struct access piece = *access;
        piece.context = context;
        succeeded = plan_access(analysis, &piece);
    }
    isl_basic_set_list_free(pieces);
    return succeeded;
}

/* Whether a load only gets what the loop has surely written. Accesses are in program order. */
static bool reads_back(const struct analysis *analysis, const struct array *array,
                       const struct access *load)
{
    if (load->writes || load->held || (load->value->flags & AIR_IS_OBJECT))
        return false;
    for (const struct access *store = array->accesses.items; store < load; store++)
        if (store->value->op == AIR_STORE && store->is_exact &&
            store->value->number == load->value->number &&
            poly_equal(&store->offset, &load->offset) &&
            air_dominates(analysis->flow, store->value->block, load->value->block))
            return true;
    return false;
}

static bool plan_part(struct analysis *analysis, struct array *array, bool is_loose)
{
    bool has_heading = false;
    array->is_loose = is_loose;
    VECTOR_EACH(access, array->accesses) {
        if (is_loose != (!access->held && (access->value->flags & AIR_IS_LOOSE)))
            continue;
        if (!has_heading)
            add_array_heading(analysis, array);
        has_heading = true;
        if (!reads_back(analysis, array, access) && !plan_pieces(analysis, access))
            return false;
    }
    return true;
}

bool plan_host_touches(struct analysis *analysis)
{
    add_held_accesses(analysis);
    VECTOR_EACH(array, analysis->arrays)
        if (array->region->op == AIR_ROWS)
            add_array_heading(analysis, array);
        else if (!plan_part(analysis, array, false) || !plan_part(analysis, array, true))
            return false;
    return true;
}
