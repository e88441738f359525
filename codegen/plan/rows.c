#include "codegen/plan/rows.h"

#include <stdlib.h>

/* No object lies lower or higher. A pointer to there is null or stale, and is never followed. */
static const uint64_t lowest_address = 4096, highest_address = UINT64_C(1) << 60;

struct row_finder rows_prepare(const struct plan *plan, struct air_function *arena)
{
    struct row_finder finder = {0};
    AIR_EACH_NESTED(value, &plan->function->body) {
        if (value->op == AIR_SURVEYED)
            VECTOR_PUSH(arena, finder.numbered, value);
        if (!air_is_access(value) || air_operand(value, 1)->op != AIR_AT)
            continue;
        const struct plan_array *array = plan_array_of(plan, value);
        if (array->has_rows || array->has_segments)
            VECTOR_PUSH(arena, finder.surveys, survey_new(plan->function, value, false, arena));
        if (array->is_loose)
            VECTOR_PUSH(arena, finder.thorough_surveys,
                        survey_new(plan->function, value, true, arena));
    }
    return finder;
}

struct spanning {
    struct bounds *span;
    size_t visits_left;
};

static bool add_to_span(void *context, struct plan_row row)
{
    struct spanning *spanning = context;
    *spanning->span =
        bounds_join(*spanning->span, (struct bounds){(int64_t)row.begin, (int64_t)row.end});
    return spanning->visits_left-- > 0;
}

bool rows_find_spans(const struct row_finder *finder, const struct plan *plan,
                     const struct plan_memory *memory, size_t most, struct bounds *spans)
{
    struct spanning spanning = {.visits_left = most};
    for (unsigned i = 0; i < plan->array_count; i++)
        spans[i] = (struct bounds){INT64_MAX, 0};
    VECTOR_EACH(survey, finder->thorough_surveys) {
        spanning.span = &spans[plan_array_of(plan, survey_access(*survey)) - plan->arrays];
        if (!survey_rows(*survey, plan->values, memory, add_to_span, &spanning))
            return false;
    }
    return true;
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

bool rows_find(struct row_finder *finder, struct plan *plan, const struct plan_memory *memory,
               size_t most)
{
    VECTOR_EACH(survey, finder->surveys) {
        struct listing listing = {finder, plan, most, survey_access(*survey),
                                  plan_array_of(plan, survey_access(*survey))};
        if (!survey_rows(*survey, plan->values, memory, add_row, &listing))
            return false;
    }
    if (plan->row_count > 0)
        qsort(plan->rows, plan->row_count, sizeof *plan->rows, compare_beginnings);
    return true;
}
