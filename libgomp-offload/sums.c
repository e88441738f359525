#include "libgomp-offload/sums.h"

#include "libgomp-offload/footprint.h"

#include <string.h>

/* Spans keep their alignment, and two chunks share hardly a cache line. */
enum { ALIGNMENT = 64, MOST_BYTES = 256 << 20 };

/* Empty for any other array. */
static struct box span_of(const struct plan_array *array)
{
    if (!array->is_sum || array->touch_count == 0)
        return (struct box){0};
    struct box span = footprint_span(array);
    uint64_t end = box_end(&span) + ALIGNMENT - 1;
    return box_of_range(array->name, span.start - span.start % ALIGNMENT, end - end % ALIGNMENT);
}

uint64_t sums_bytes(const struct plan *plan)
{
    uint64_t bytes = 0;
    for (unsigned i = 0; i < plan->array_count; i++)
        bytes += span_of(&plan->arrays[i]).width;
    return bytes;
}

const struct plan_array *sums_find_unfit(const struct plan *plan, unsigned chunks)
{
    for (const struct plan_array *array = plan->arrays; array < plan->arrays + plan->array_count;
         array++)
        if (array->is_sum &&
            (span_of(array).width > MOST_BYTES / chunks || footprint_find_misaligned(plan)))
            return array;
    return NULL;
}

void sums_start_chunk(const struct plan *plan, char *zeros, uint64_t *chunk_slots)
{
    for (unsigned i = 0; i < plan->array_count; i++) {
        const struct plan_array *array = &plan->arrays[i];
        struct box span = span_of(array);
        if (span.width > 0)
            chunk_slots[array->region->number] = (uintptr_t)zeros + (array->address - span.start);
        zeros += span.width;
    }
}

/* In the low bytes of 64-bit numbers, on a little-endian host. */
static inline void add_elements(char *totals, const char *sums, uint64_t width, size_t bytes)
{
    for (uint64_t at = 0; at < width; at += bytes) {
        uint64_t amount = 0, total = 0;
        memcpy(&amount, sums + at, bytes);
        if (amount == 0)
            continue;
        memcpy(&total, totals + at, bytes);
        total += amount;
        memcpy(totals + at, &total, bytes);
    }
}

void sums_add_chunk(const struct plan *plan, const char *sums)
{
    for (unsigned i = 0; i < plan->array_count; i++) {
        struct box span = span_of(&plan->arrays[i]);
        char *totals = (char *)(uintptr_t)span.start;
        if (span.width > 0 && plan->arrays[i].touches->bytes == sizeof(uint32_t))
            add_elements(totals, sums, span.width, sizeof(uint32_t));
        else
            add_elements(totals, sums, span.width, sizeof(uint64_t));
        sums += span.width;
    }
}
