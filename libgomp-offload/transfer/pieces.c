/* A driver takes two axes of a box at most. With the run they make a block, and the other axes
   repeat that. */
#include "libgomp-offload/transfer/pieces.h"

#include <sys/param.h>

/* Drivers may treat each plane as a copy of its own, so its rows should be many. */
enum { MANY_ROWS = 16 };

uint64_t piece_bytes(const struct piece *piece)
{
    return piece->width * piece->rows.count * piece->planes.count;
}

/* The first long axis keeps neighbours together. Failing that, it is the longest. */
static unsigned choose_rows(const struct box *box)
{
    unsigned chosen = 0;
    for (unsigned i = 1; i < box->axis_count && box->axes[chosen].count < MANY_ROWS; i++)
        if (box->axes[i].count > box->axes[chosen].count)
            chosen = i;
    return chosen;
}

static bool can_stack(struct box_axis rows, struct box_axis planes)
{
    return planes.pitch % rows.pitch == 0 && planes.pitch / rows.pitch >= rows.count;
}

static uint64_t fit(uint64_t count, uint64_t bytes_of_each, uint64_t most_bytes)
{
    return MAX(MIN(count, most_bytes / bytes_of_each), 1);
}

struct cutting cutting_plan(const struct box *box, uint64_t most_bytes)
{
    struct piece whole = {box->start, box->width, {1, box->width}, {1, 0}};
    struct box blocks = {.start = box->start};
    unsigned rows = choose_rows(box);
    for (unsigned i = 0; i < box->axis_count; i++)
        if (i == rows)
            whole.rows = box->axes[i];
        else if (i == rows + 1 && can_stack(whole.rows, box->axes[i]))
            whole.planes = box->axes[i];
        else
            blocks.axes[blocks.axis_count++] = box->axes[i];
    struct piece step = whole;
    step.width = fit(whole.width, 1, most_bytes);
    step.rows.count = fit(whole.rows.count, step.width, most_bytes);
    step.planes.count = fit(whole.planes.count, step.width * step.rows.count, most_bytes);
    uint64_t count = howmany(whole.width, step.width) * howmany(whole.rows.count, step.rows.count) *
                     howmany(whole.planes.count, step.planes.count);
    return (struct cutting){whole, step, blocks, count * box_count_runs(&blocks)};
}

/* Takes the lowest digit off a piece's number. Gives where the piece starts along that dimension,
   and shortens the step if it is the last. */
static uint64_t locate(uint64_t *number, uint64_t whole, uint64_t *step)
{
    uint64_t steps = howmany(whole, *step), first = *number % steps * *step;
    *number /= steps;
    *step = MIN(*step, whole - first);
    return first;
}

struct piece cutting_piece(const struct cutting *cutting, uint64_t number)
{
    const struct piece *whole = &cutting->whole;
    struct piece piece = cutting->step;
    uint64_t offset = locate(&number, whole->width, &piece.width);
    offset += locate(&number, whole->rows.count, &piece.rows.count) * piece.rows.pitch;
    offset += locate(&number, whole->planes.count, &piece.planes.count) * piece.planes.pitch;
    piece.start = box_run_start(&cutting->blocks, number) + offset;
    return piece;
}
