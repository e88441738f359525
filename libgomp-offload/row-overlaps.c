/* Analysis has dealt with rows that are reached through the same pointer. Any other two that
   overlap, if one is written, make a dependence, unless one iteration of level 0 reaches both. */
#include "libgomp-offload/row-overlaps.h"

/* An equivalence between rows: those that may overlap. */
typedef bool kinship(const struct plan_row *one, const struct plan_row *other);

static bool have_same_pointer(const struct plan_row *one, const struct plan_row *other)
{
    return one->array == other->array && one->path == other->path;
}

static bool have_same_iteration(const struct plan_row *one, const struct plan_row *other)
{
    return one->iteration == other->iteration && one->iteration != PLAN_ANY_ITERATION;
}

static bool have_same_array(const struct plan_row *one, const struct plan_row *other)
{
    return one->array == other->array;
}

static bool are_same(const struct plan_row *one, const struct plan_row *other)
{
    return one == other;
}

/* Which of the rows that a write may meet are of interest. */
enum partners { ANY, HELD, FRAGILE };

static bool is_among(enum partners partners, bool held, bool fragile)
{
    return partners == ANY || (partners == HELD ? held : fragile);
}

/* Of the rows passed so far, the one that ends last, and the same among those not akin to it. */
struct front {
    const struct plan_row *rows[2];
};

static void advance(struct front *front, const struct plan_row *row, kinship *are_akin)
{
    const struct plan_row *first = front->rows[0];
    if (!first || row->end > first->end) {
        front->rows[1] = first && !are_akin(first, row) ? first : front->rows[1];
        front->rows[0] = row;
    } else if (!are_akin(first, row) && (!front->rows[1] || row->end > front->rows[1]->end)) {
        front->rows[1] = row;
    }
}

static const struct plan_row *find_clash(const struct front *front, const struct plan_row *row,
                                         kinship *are_akin)
{
    for (unsigned i = 0; i < 2; i++)
        if (front->rows[i] && front->rows[i]->end > row->begin && !are_akin(front->rows[i], row))
            return front->rows[i];
    return NULL;
}

/* Whether a written row overlaps a partner that is not akin. */
static bool sweep(const struct plan *plan, kinship *are_akin, enum partners partners,
                  struct conflict *conflict)
{
    struct front written = {0}, others = {0};
    for (const struct plan_row *row = plan->rows; row < plan->rows + plan->row_count; row++) {
        bool counts = is_among(partners, row->held, row->fragile);
        const struct plan_row *writer = counts ? find_clash(&written, row, are_akin) : NULL;
        const struct plan_row *other = row->writes ? find_clash(&others, row, are_akin) : NULL;
        if (writer || other) {
            *conflict = writer ? (struct conflict){writer->array, row->array}
                               : (struct conflict){row->array, other->array};
            return true;
        }
        if (row->writes)
            advance(&written, row, are_akin);
        if (counts)
            advance(&others, row, are_akin);
    }
    return false;
}

static bool meets_touch(const struct plan_row *row, const struct plan_touch *touch,
                        enum partners partners)
{
    bool row_counts = is_among(partners, row->held, row->fragile);
    bool touch_counts = is_among(partners, touch->held, touch->fragile);
    return row->array->has_rows && row->begin < touch->end && touch->begin < row->end &&
           ((row->writes && touch_counts) || (touch->writes && row_counts));
}

/* The same between a row and an array that has none. */
static bool meets_plain_array(const struct plan *plan, enum partners partners,
                              struct conflict *conflict)
{
    for (const struct plan_array *array = plan->arrays; array < plan->arrays + plan->array_count;
         array++)
        for (unsigned i = 0; i < array->touch_count && !array->has_rows; i++)
            for (const struct plan_row *row = plan->rows; row < plan->rows + plan->row_count; row++)
                if (meets_touch(row, &array->touches[i], partners)) {
                    *conflict = row->writes ? (struct conflict){row->array, array}
                                            : (struct conflict){array, row->array};
                    return true;
                }
    return false;
}

unsigned row_overlaps_count_levels(const struct plan *plan, struct conflict *conflict)
{
    if (sweep(plan, have_same_pointer, HELD, conflict) || meets_plain_array(plan, HELD, conflict) ||
        sweep(plan, are_same, FRAGILE, conflict))
        return 0;
    unsigned trusted = (unsigned)__builtin_ctz(~plan->independent);
    if (meets_plain_array(plan, ANY, conflict))
        return trusted;
    if (!sweep(plan, have_same_pointer, ANY, conflict))
        return plan->level_count;
    return trusted ? trusted : !sweep(plan, have_same_iteration, ANY, conflict);
}

bool row_overlaps_across_arrays(const struct plan *plan)
{
    struct conflict conflict;
    return sweep(plan, have_same_array, ANY, &conflict) || meets_plain_array(plan, ANY, &conflict);
}

bool row_overlaps_within_arrays(const struct plan *plan)
{
    struct conflict conflict;
    return sweep(plan, have_same_pointer, ANY, &conflict);
}
