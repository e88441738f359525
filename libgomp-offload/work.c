#include "libgomp-offload/work.h"

#include "libgomp-offload/peek.h"
#include "libgomp-offload/support.h"

#include <sys/param.h>
#include <unistd.h>

enum {
    ALIGNMENT = 64, /* copies keep the array's, and two chunks share no cache line */
    /* The copies of a larger array may take one part in MEMORY_SHARE of the machine's memory. */
    ORDINARY_BYTES = 1 << 20,
    MEMORY_SHARE = 4,
};

struct span {
    uint64_t begin, end;
    bool is_filled;
};

/* A chunk makes even the loads that the launch holds, so its copy must have their bytes. */
static struct span span_of(const struct plan_array *array)
{
    if (!array->is_work || array->touch_count == 0)
        return (struct span){0};
    struct span span = {UINT64_MAX, 0, array->is_filled};
    for (unsigned i = 0; i < array->touch_count; i++) {
        const struct plan_touch *touch = &array->touches[i];
        span = (struct span){MIN(span.begin, touch->begin), MAX(span.end, touch->end),
                             span.is_filled || touch->held};
    }
    return span;
}

static uint64_t room_for(struct span span)
{
    return roundup(span.begin % ALIGNMENT + (span.end - span.begin), ALIGNMENT);
}

static uint64_t chunk_bytes(const struct plan *plan)
{
    uint64_t bytes = 0;
    for (unsigned i = 0; i < plan->array_count; i++)
        bytes += room_for(span_of(&plan->arrays[i]));
    return bytes;
}

static bool check_array(const struct plan *plan, const struct plan_array *array, unsigned chunks,
                        struct setback *setback)
{
    struct span span = span_of(array);
    char first;
    if (!displacement_is_clear(plan, array, array->region, span.begin, span.end))
        return setback_note(
            setback, "declare it inside the loop, or use a GPU",
            "each thread would need its own '%s', but another array lies among its elements",
            array->name);
    if (room_for(span) > ORDINARY_BYTES && room_for(span) > (uint64_t)sysconf(_SC_PHYS_PAGES) *
                                                                (uint64_t)getpagesize() /
                                                                MEMORY_SHARE / chunks)
        return setback_note(setback, "use fewer threads",
                            "each thread would need its own '%s', which is too large", array->name);
    return !span.is_filled || peek_pages(&first, span.begin, 1) ||
           setback_note(setback, "allow that system call", "copying '%s' needs process_vm_readv",
                        array->name);
}

bool work_check(const struct plan *plan, unsigned chunks, struct setback *setback)
{
    for (unsigned i = 0; i < plan->array_count; i++)
        if (plan->arrays[i].is_work && !check_array(plan, &plan->arrays[i], chunks, setback))
            return false;
    return true;
}

void *work_start_chunk(const struct plan *plan, bool is_last, struct displacement *displacements)
{
    uint64_t bytes = chunk_bytes(plan);
    char *copies = bytes ? new_zeroed(bytes + ALIGNMENT, 1) : NULL;
    uint64_t place = roundup((uintptr_t)copies, ALIGNMENT);
    for (unsigned i = 0; i < plan->array_count; i++) {
        struct span span = span_of(&plan->arrays[i]);
        if (span.begin == span.end || (is_last && plan->arrays[i].is_kept))
            continue;
        uint64_t copy = place + span.begin % ALIGNMENT;
        if (span.is_filled)
            peek_pages((void *)(uintptr_t)copy, span.begin, span.end - span.begin);
        displacements[plan_work_displacement(plan, i)] =
            displacement_to(copy, span.begin, span.end);
        place += room_for(span);
    }
    return copies;
}
