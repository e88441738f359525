/* The touches of a host loop. It often reaches a few bytes that lie far apart, such as the rim of a
   grid or some probes, so a hull would be far too much. And what it is sure to write need not be
   fetched, so that is worth more trouble than for a kernel. */
#include "codegen/analysis/boundless.h"
#include "codegen/analysis/footprints.h"
#include "codegen/analysis/held.h"
#include "codegen/analysis/rows.h"

#include <stdlib.h>

enum { MOST_PIECES = 12, SMALL_GAP = 512 };

static bool write_alike(const struct access *one, const struct access *other)
{
    return one->writes && other->writes && one->pointer == other->pointer &&
           one->value->number == other->value->number && poly_equal(&one->offset, &other->offset);
}

/* By block id: whether every way from there through its body makes a store like this one. */
static const bool *find_covered(struct analysis *analysis, const struct array *array,
                                const struct access *store)
{
    struct air_function *function = analysis->function;
    bool *is_covered = air_allocate(function, function->block_count, sizeof(bool));
    VECTOR_EACH(other, array->accesses)
        is_covered[other->value->block->id] |= write_alike(store, other);
    for (struct air_block *block = store->value->block->body->last; block;
         block = block->previous) {
        bool on_all_ways = air_target_count(block) > 0;
        for (unsigned i = 0; i < air_target_count(block); i++)
            on_all_ways &= is_covered[block->last->targets[i]->id];
        is_covered[block->id] |= on_all_ways;
    }
    return is_covered;
}

/* If both arms of an `if` write an element, that is as sure as the `if` itself. */
static void join_arms(struct analysis *analysis, const struct array *array, struct access *store)
{
    const bool *is_covered = find_covered(analysis, array, store);
    const struct air_block *block = store->value->block, *highest = block;
    for (; block->body == highest->body; block = analysis->flow[block->id].dominator)
        highest = is_covered[block->id] ? block : highest;
    store->context = context_of(analysis->model, highest);
}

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

static void find_sure_stores(struct analysis *analysis, const struct array *array)
{
    VECTOR_EACH(store, array->accesses) {
        if (store->value->op != AIR_STORE)
            continue;
        if (follows_indexes(store))
            join_arms(analysis, array, store);
        if (store->pointer && fills_its_rows(analysis, store))
            store->value->flags |= AIR_IS_EXACT;
    }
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
static void note_gaps_in_rows(struct access *access)
{
    struct poly varying = poly_variant_part(&access->offset);
    bool is_dense = varying.count == 1 && follows_indexes(access) && poly_is_affine(&varying) &&
                    llabs(varying.terms->coefficient) < SMALL_GAP;
    if (varying.count > 0 && !is_dense)
        access->value->flags |= AIR_IS_LOOSE;
}

bool refine_host_accesses(struct analysis *analysis)
{
    VECTOR_EACH(array, analysis->arrays) {
        array->is_loose = false;
        find_sure_stores(analysis, array);
        VECTOR_EACH(access, array->accesses)
            if (array->region->op == AIR_ROWS)
                note_gaps_in_rows(access);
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
        if (!plan_pieces(analysis, access))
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
