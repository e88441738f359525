#include "libgomp-offload/estimates.h"

#include "libgomp-offload/footprint.h"
#include "libgomp-offload/peek.h"

/* Copying this much in vain takes less time than a survey usually does. */
enum { HARMLESS_BYTES = 16 << 20 };

static bool is_written(const struct plan_array *array)
{
    for (unsigned i = 0; i < array->touch_count; i++)
        if (array->touches[i].writes)
            return true;
    return false;
}

static bool meets(const struct plan_array *array, struct box span, const struct plan_array *other)
{
    for (unsigned i = 0; other != array && i < other->touch_count; i++) {
        const struct plan_touch *touch = &other->touches[i];
        if (touch->begin < box_end(&span) && span.start < touch->end &&
            (touch->writes || is_written(array)))
            return true;
    }
    return false;
}

static bool is_harmful(const struct plan *plan, const struct plan_array *array)
{
    struct box span = footprint_span(array);
    char byte;
    for (unsigned i = 0; i < plan->array_count; i++)
        if (meets(array, span, &plan->arrays[i]))
            return true;
    return span.width > HARMLESS_BYTES &&
           !(peek(&byte, span.start, 1) && peek(&byte, box_end(&span) - 1, 1));
}

bool estimates_are_harmful(const struct plan *plan)
{
    for (unsigned i = 0; i < plan->array_count; i++)
        if (plan->arrays[i].is_loose && is_harmful(plan, &plan->arrays[i]))
            return true;
    return false;
}
