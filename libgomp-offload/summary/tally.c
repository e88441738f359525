#include "libgomp-offload/summary/tally.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Following a scattered access pays if it finds no more than a piece for each page of its hull. */
enum { FEW_PIECES = 64, BYTES_PER_PIECE = 4096 };
/* A string is read in aligned parts, so that none crosses into another page. */
enum { STRING_PART = 64 };

/* What the loop does with some bytes. */
enum use {
    READ,
    WRITTEN,
    PERHAPS_WRITTEN,
    RELIED_ON, /* read, and taken by the plan to stay the same */
    IN_SLOT,   /* a variable that the plan takes to be reached by its name alone */
    USE_COUNT,
};

struct tally *tally_new(const struct air_function *function)
{
    struct air_function *arena = air_function_new("");
    struct tally *tally = air_allocate(arena, 1, sizeof *tally);
    *tally = (struct tally){plan_new(function), .arena = arena};
    AIR_EACH_NESTED(access, &function->body) {
        if (!air_is_access(access) || air_operand(access, 1)->op != AIR_AT)
            continue;
        bool is_loose = access->flags & AIR_IS_LOOSE;
        if (is_loose || air_operand(access, 0)->op == AIR_ROWS)
            VECTOR_PUSH(arena, tally->surveys, survey_new(function, access, is_loose, arena));
    }
    return tally;
}

void tally_free(struct tally *tally)
{
    if (!tally)
        return;
    plan_free(tally->plan);
    air_function_free(tally->arena);
}

static enum use use_of(bool writes, bool is_exact, bool is_held)
{
    if (is_held)
        return writes ? IN_SLOT : RELIED_ON;
    return !writes ? READ : is_exact ? WRITTEN : PERHAPS_WRITTEN;
}

/* Even an over-estimate keeps to the strides of its terms. */
static void add_touch(struct byte_set *uses, const struct plan_touch *touch)
{
    struct plan_touch strided = *touch;
    strided.exact = true;
    struct box box;
    bool is_box = box_of_touch(NULL, &strided, &box);
    if (!is_box)
        box = box_of_range(NULL, touch->begin, touch->end);
    byte_set_add_box(&uses[use_of(touch->writes, is_box && touch->exact, touch->held)], &box);
}

struct pieces {
    struct box_list list;
    size_t visits_left;
    plan_reader *read_strings; /* null unless each piece goes on to the end of a string */
};

static uint64_t end_of_string(plan_reader *read, uint64_t address)
{
    for (char part[STRING_PART];;) {
        size_t bytes = STRING_PART - address % STRING_PART;
        size_t length = read(part, address, bytes) ? strnlen(part, bytes) : 0;
        address += length;
        if (length < bytes)
            return address + 1;
    }
}

/* Lets a box gain a run, if the range is the next at an even pitch, as in a column of a block. */
static bool continue_box(struct box *box, uint64_t begin, uint64_t end)
{
    if (box->axis_count == 0 && begin >= box->start && begin <= box_end(box)) {
        box->width = MAX(box->width, end - box->start);
        return true;
    }
    if (end - begin != box->width || begin < box->start)
        return false;
    if (box->axis_count == 0)
        box->axes[box->axis_count++] = (struct box_axis){1, begin - box->start};
    bool is_next = begin == box->start + box->axes->count * box->axes->pitch;
    box->axes->count += is_next;
    return is_next;
}

static bool add_piece(void *context, struct plan_row row)
{
    struct pieces *pieces = context;
    struct box_list *list = &pieces->list;
    bool is_possible = row.pointer && row.begin < row.end && row.end <= INT64_MAX;
    if (is_possible && pieces->read_strings)
        row.end = end_of_string(pieces->read_strings, row.end - 1);
    if (is_possible &&
        !(list->count && continue_box(&list->items[list->count - 1], row.begin, row.end)))
        box_list_append(list, box_of_range(NULL, row.begin, row.end));
    return pieces->visits_left-- > 0;
}

/* By halves, since each union takes time in proportion to both sets. */
static void add_boxes(struct byte_set *set, const struct box *boxes, unsigned count)
{
    if (count == 1)
        byte_set_add_box(set, boxes);
    if (count <= 1)
        return;
    struct byte_set halves = {0};
    add_boxes(&halves, boxes, count / 2);
    add_boxes(&halves, boxes + count / 2, count - count / 2);
    byte_set_add(set, &halves);
    byte_set_free(&halves);
}

/* Returns false, adding nothing, if it finds more than `most` pieces. */
static bool add_survey(struct byte_set *uses, struct survey *survey, const struct plan *plan,
                       const struct plan_memory *memory, size_t most)
{
    const struct air_value *access = survey_access(survey);
    bool is_string = access->flags & AIR_IS_OBJECT;
    struct pieces pieces = {.visits_left = is_string ? SIZE_MAX : most,
                            .read_strings = is_string ? memory->read : NULL};
    bool is_complete = survey_rows(survey, plan->values, memory, add_piece, &pieces);
    enum use use = use_of(access->op == AIR_STORE, access->flags & AIR_IS_EXACT,
                          is_string || (access->flags & AIR_IS_HELD));
    if (is_complete)
        add_boxes(&uses[use], pieces.list.items, pieces.list.count);
    free(pieces.list.items);
    return is_complete;
}

static size_t most_pieces(const struct plan_array *array)
{
    uint64_t widest = 0;
    for (unsigned i = 0; i < array->touch_count; i++)
        widest = MAX(widest, array->touches[i].end - array->touches[i].begin);
    return array->has_rows ? SIZE_MAX : FEW_PIECES + widest / BYTES_PER_PIECE;
}

static void add_array(struct byte_set *uses, const struct tally *tally,
                      const struct plan_array *array, const struct plan_memory *memory)
{
    /* The plugin passes no address for a variable that cannot be on a device. */
    if (array->region->op == AIR_PARAM && !array->address)
        return;
    bool is_surveyed = array->has_rows || array->is_loose;
    VECTOR_EACH(survey, tally->surveys)
        if ((array->has_rows || array->is_loose) &&
            air_operand(survey_access(*survey), 0) == array->region)
            is_surveyed &= add_survey(uses, *survey, tally->plan, memory, most_pieces(array));
    for (unsigned i = 0; i < array->touch_count && !is_surveyed; i++)
        add_touch(uses, &array->touches[i]);
}

/* Leaves all writes in WRITTEN, and all that must be fetched in READ. */
static void settle(struct byte_set *uses)
{
    byte_set_remove(&uses[PERHAPS_WRITTEN], &uses[WRITTEN]);
    byte_set_add(&uses[WRITTEN], &uses[PERHAPS_WRITTEN]);
    byte_set_add(&uses[READ], &uses[PERHAPS_WRITTEN]);
    byte_set_add(&uses[READ], &uses[RELIED_ON]);
}

bool tally_find(struct tally *tally, const uint64_t *slots, const struct plan_memory *memory,
                struct reach *reach)
{
    struct plan *plan = tally->plan;
    plan_evaluate(plan, slots, memory);
    if (plan->refusal)
        return false;
    struct byte_set uses[USE_COUNT] = {0};
    for (unsigned i = 0; i < plan->array_count; i++)
        add_array(uses, tally, &plan->arrays[i], memory);
    settle(uses);
    bool holds = !byte_set_meets(&uses[WRITTEN], &uses[RELIED_ON]) &&
                 !byte_set_meets(&uses[WRITTEN], &uses[IN_SLOT]) &&
                 !byte_set_meets(&uses[READ], &uses[IN_SLOT]);
    *reach = (struct reach){uses[READ], uses[WRITTEN]};
    for (enum use use = PERHAPS_WRITTEN; use < USE_COUNT; use++)
        byte_set_free(&uses[use]);
    return holds;
}
