#include "libgomp-offload/ranges/section.h"

#include "libgomp-offload/peek.h"
#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/residence/parcels.h"
#include "libgomp-offload/support.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* No program has addresses or sizes beyond this, and sums of a few cannot overflow. */
static const int64_t most_bytes = INT64_C(1) << 56;

static const char too_large[] = "reaches beyond all memory; check its start and length";

struct walk {
    struct section *section;
    const char *place;
    struct box_list rows;
};

static bool follows_pointers(const struct section *section, unsigned dimension)
{
    return section->range->pointer_dimensions >> dimension & 1;
}

static bool fits_memory(int64_t count, int64_t element_size)
{
    int64_t bytes;
    return !__builtin_mul_overflow(count, element_size, &bytes) && bytes > -most_bytes &&
           bytes < most_bytes;
}

static const char *check_dimensions(const struct section *section)
{
    for (unsigned i = 0; i < section->range->dimension_count; i++) {
        const struct dimension *own = &section->dimensions[i];
        if (own->length < 0)
            return "has a negative length; write base[start:length]";
        if (!fits_memory(own->start, own->element_size) ||
            !fits_memory(own->length, own->element_size))
            return too_large;
        if (i > 0 && !follows_pointers(section, i - 1) && own[-1].length > 1 &&
            own->length * own->element_size > own[-1].element_size)
            return "is wider than its rows; write base[start:length]";
    }
    return NULL;
}

static bool is_empty(const struct section *section)
{
    for (unsigned i = 0; i < section->range->dimension_count; i++)
        if (section->dimensions[i].length == 0 || section->dimensions[i].element_size <= 0)
            return true;
    return false;
}

/* The dimensions from `first` to `last` lie in one block. Any axis too many is filled in. */
static struct box box_of_block(const struct section *section, uint64_t address, unsigned first,
                               unsigned last)
{
    struct box box = {section->range->name, address, section->dimensions[last].element_size,
                      .axis_count = 0};
    for (unsigned i = last + 1; i-- > first;) {
        const struct dimension *own = &section->dimensions[i];
        box.start += own->start * own->element_size;
        if (own->length == 1)
            continue;
        if (box.axis_count == BOX_MAX_AXES)
            box = box_of_range(box.name, box.start, box_end(&box));
        if (box.axis_count == 0 && box.width == (uint64_t)own->element_size)
            box.width *= own->length;
        else
            box.axes[box.axis_count++] = (struct box_axis){own->length, own->element_size};
    }
    return box;
}

static void fetch_table(struct walk *walk, const struct box *table)
{
    struct byte_set bytes = {0};
    byte_set_add_box(&bytes, table);
    parcels_claim(walk->place, table, 1);
    hold_fetch(walk->place, &bytes);
    byte_set_add(&walk->section->tables, &bytes);
    byte_set_free(&bytes);
}

static const char *add_block(struct walk *walk, uint64_t address, unsigned first);

/* A null row is no mistake, but has no elements. */
static const char *add_rows(struct walk *walk, uint64_t address, uint64_t bytes, unsigned first)
{
    uintptr_t rows[512];
    const char *problem = NULL;
    for (uint64_t done = 0; done < bytes && !problem; done += sizeof rows) {
        size_t size = MIN(sizeof rows, bytes - done);
        if (!peek(rows, address + done, size))
            return "has row pointers that cannot be read; check its start and length";
        for (size_t i = 0; i < size / sizeof *rows && !problem; i++)
            problem = rows[i] ? add_block(walk, rows[i], first) : NULL;
    }
    return problem;
}

static const char *add_block(struct walk *walk, uint64_t address, unsigned first)
{
    struct section *section = walk->section;
    unsigned last = first;
    while (last + 1 < section->range->dimension_count && !follows_pointers(section, last))
        last++;
    struct box box = box_of_block(section, address, first, last);
    if (box.start > INT64_MAX || box_end(&box) > INT64_MAX)
        return too_large;
    const char *problem = NULL;
    if (follows_pointers(section, last)) {
        fetch_table(walk, &box);
        for (uint64_t run = 0, runs = box_count_runs(&box); run < runs && !problem; run++)
            problem = add_rows(walk, box_run_start(&box, run), box.width, last + 1);
    } else if (first > 0) {
        box_list_append(&walk->rows, box);
    } else {
        byte_set_add_box(&section->elements, &box);
    }
    return problem;
}

/* How many rows from this one on are each followed by another at the same distance. */
static unsigned count_even_rows(const struct box *row, const struct box *end)
{
    unsigned count = 0;
    while (row + count + 1 < end &&
           row[count + 1].start - row[count].start == row[1].start - row->start)
        count++;
    return count;
}

/* Rows from malloc mostly lie evenly, and take no more room in a set than one of them. Such a run
   ends before the next row begins, so that each addition only appends. */
static void join_rows(struct byte_set *set, struct box_list *rows)
{
    enum { LEAST_RUN = 4 };
    box_list_sort(rows);
    for (unsigned first = 0, count; first < rows->count; first += count) {
        struct box *row = &rows->items[first];
        bool has_gap = first + 1 < rows->count && row[1].start > box_end(row);
        count = has_gap ? count_even_rows(row, rows->items + rows->count) : 1;
        if (count >= LEAST_RUN && row->axis_count < BOX_MAX_AXES)
            row->axes[row->axis_count++] = (struct box_axis){count, row[1].start - row->start};
        else
            count = 1;
        byte_set_add_box(set, row);
    }
}

static const char *find_bytes(struct section *section, const char *place)
{
    struct walk walk = {section, place, {0}};
    const char *problem = add_block(&walk, section->base, 0);
    if (problem)
        section_free(section);
    else
        join_rows(&section->elements, &walk.rows);
    free(walk.rows.items);
    return problem;
}

bool section_read(struct section *section, va_list *arguments)
{
    uint64_t base = (uintptr_t)va_arg(*arguments, const void *);
    bool is_same = base == section->base && !section->range->pointer_dimensions;
    section->base = base;
    for (unsigned i = 0; i < section->range->dimension_count; i++) {
        struct dimension read;
        read.start = va_arg(*arguments, long long);
        read.length = va_arg(*arguments, long long);
        read.element_size = va_arg(*arguments, long long);
        is_same &= memcmp(&read, &section->dimensions[i], sizeof read) == 0;
        section->dimensions[i] = read;
    }
    return is_same;
}

const char *section_evaluate(struct section *section, const char *place)
{
    section_free(section);
    const char *problem = check_dimensions(section);
    if (problem || is_empty(section))
        return problem;
    return section->base ? find_bytes(section, place)
                         : "starts from a null pointer; allocate it first";
}

void section_free(struct section *section)
{
    byte_set_free(&section->elements);
    byte_set_free(&section->tables);
}

void section_add_to(const struct section *section, struct byte_set *set)
{
    byte_set_add(set, &section->elements);
    byte_set_add(set, &section->tables);
}

struct box section_hull(const struct section *section)
{
    const struct byte_set *elements = &section->elements, *tables = &section->tables;
    uint64_t begin = byte_set_begin(elements->count ? elements : tables);
    return box_of_range(section->range->name,
                        tables->count ? MIN(begin, byte_set_begin(tables)) : begin,
                        MAX(byte_set_end(elements), byte_set_end(tables)));
}

/* The subscripts from this dimension on, which starts at `block`; or null. */
static char *spell_subscripts(const struct section *section, unsigned dimension, uint64_t block,
                              uint64_t address)
{
    if (dimension == section->range->dimension_count)
        return new_text("%s", "");
    const struct dimension *own = &section->dimensions[dimension];
    uint64_t first = block + own->start * own->element_size, size = own->element_size;
    for (int64_t i = 0; i < own->length; i++) {
        uint64_t element = first + i * size, row;
        bool is_within = address - element < size;
        char *rest = NULL;
        if (follows_pointers(section, dimension) && is_within)
            rest = new_text("%s", "");
        else if (follows_pointers(section, dimension) && peek(&row, element, sizeof row))
            rest = spell_subscripts(section, dimension + 1, row, address);
        else if (is_within || section->range->pointer_dimensions >> dimension > 1)
            rest = spell_subscripts(section, dimension + 1, element, address);
        char *text = rest ? new_text("[%" PRId64 "]%s", own->start + i, rest) : NULL;
        free(rest);
        if (text)
            return text;
    }
    return NULL;
}

char *section_spell(const struct section *section, uint64_t address)
{
    char *subscripts = spell_subscripts(section, 0, section->base, address);
    char *text = subscripts ? new_text("%s%s", section->range->name, subscripts) : NULL;
    free(subscripts);
    return text;
}
