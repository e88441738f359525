#include "codegen/plan/rows.h"

#include <stdlib.h>

/* No object lies lower or higher. A pointer to there is null or stale, and is never followed. */
static const uint64_t lowest_address = 4096, highest_address = UINT64_C(1) << 60;

/* The array of a load or a store, if that is surveyed. */
static const struct plan_array *surveyed_array(const struct plan *plan,
                                               const struct air_value *value)
{
    for (unsigned i = 0; (value->op == AIR_LOAD || value->op == AIR_STORE) && i < plan->array_count;
         i++) {
        const struct plan_array *array = &plan->arrays[i];
        if (array->region == air_operand(value, 0) && (array->has_rows || array->has_segments) &&
            air_operand(value, 1)->op == AIR_AT)
            return array;
    }
    return NULL;
}

struct row_finder rows_prepare(const struct plan *plan, struct air_function *arena)
{
    struct row_finder finder = {0};
    AIR_EACH_NESTED(value, &plan->function->body) {
        if (surveyed_array(plan, value))
            VECTOR_PUSH(arena, finder.surveys, survey_new(plan->function, value, arena));
        else if (value->op == AIR_SURVEYED)
            VECTOR_PUSH(arena, finder.numbered, value);
    }
    return finder;
}

struct survey *rows_find_survey(const struct row_finder *finder, uint64_t number)
{
    VECTOR_EACH(mark, finder->numbered)
        VECTOR_EACH(survey, finder->surveys)
            if ((*mark)->number == number && air_operand(*mark, 0) == survey_access(*survey))
                return *survey;
    abort();
}

struct listing {
    struct row_finder *finder;
    struct plan *plan;
    size_t most;
    const struct air_value *access;
    const struct plan_array *array;
};

static bool make_room(struct listing *listing)
{
    struct plan *plan = listing->plan;
    size_t room = 2 * plan->row_count + 1;
    if (plan->row_count < listing->finder->room)
        return true;
    struct plan_row *rows = reallocarray(plan->rows, room, sizeof *rows);
    if (rows) {
        plan->rows = rows;
        listing->finder->room = room;
    }
    return rows;
}

static bool add_row(void *context, struct plan_row row)
{
    struct listing *listing = context;
    const struct air_value *access = listing->access;
    if (row.pointer < lowest_address || row.begin >= row.end || row.end > highest_address) {
        /* A device makes a speculative load even so, and would fault. */
        if (access->flags & AIR_IS_SPECULATIVE)
            listing->plan->refusal = "it tests data behind a pointer that may be null";
        return true;
    }
    if (listing->plan->row_count == listing->most || !make_room(listing))
        return false;
    row.array = listing->array;
    row.bytes = (unsigned)access->number;
    row.writes = access->op == AIR_STORE;
    row.is_float = row.writes && air_type_is_float(air_operand(access, 2)->type);
    row.fragile = access->flags & AIR_IS_FRAGILE;
    row.held = access->flags & AIR_IS_HELD;
    listing->plan->rows[listing->plan->row_count++] = row;
    return true;
}

static int compare_beginnings(const void *left, const void *right)
{
    const struct plan_row *one = left, *other = right;
    return (one->begin > other->begin) - (one->begin < other->begin);
}

bool rows_find(struct row_finder *finder, struct plan *plan, plan_reader *read, size_t most)
{
    VECTOR_EACH(survey, finder->surveys) {
        struct listing listing = {finder, plan, most, survey_access(*survey),
                                  surveyed_array(plan, survey_access(*survey))};
        if (!survey_rows(*survey, plan->values, read, add_row, &listing))
            return false;
    }
    if (plan->row_count > 0)
        qsort(plan->rows, plan->row_count, sizeof *plan->rows, compare_beginnings);
    return true;
}
