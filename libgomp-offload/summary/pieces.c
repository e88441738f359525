#include "libgomp-offload/summary/pieces.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Finding a piece, and copying a box by itself, are each worth about this many bytes. */
enum { BYTES_PER_VISIT = 512, BYTES_PER_BOX = 4096, FREE_PIECES = 64 };
/* A string is read in aligned parts, so that none crosses into another page. */
enum { STRING_PART = 64 };

struct pieces {
    struct box_list list;
    uint64_t visits_left, most_boxes;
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
    return pieces->visits_left-- > 0 && list->count <= pieces->most_boxes;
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

bool pieces_add(struct byte_set *set, struct survey *survey, const struct survey_run *run,
                uint64_t estimate)
{
    bool is_string = survey_access(survey)->flags & AIR_IS_OBJECT;
    estimate = is_string ? UINT64_MAX : estimate;
    struct pieces pieces = {.visits_left = FREE_PIECES + estimate / BYTES_PER_VISIT,
                            .most_boxes = FREE_PIECES + estimate / BYTES_PER_BOX,
                            .read_strings = is_string ? run->memory->read : NULL};
    bool is_complete = survey_rows(survey, run->values, run->memory, add_piece, &pieces);
    if (is_complete)
        add_boxes(set, pieces.list.items, pieces.list.count);
    free(pieces.list.items);
    return is_complete;
}
