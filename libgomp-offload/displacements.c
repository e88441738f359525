#include "libgomp-offload/displacements.h"

struct displacement displacement_to(uint64_t copy, uint64_t begin, uint64_t end)
{
    return (struct displacement){copy - begin, begin, end - begin};
}

static bool reaches_into(const struct plan_array *array, uint64_t begin, uint64_t end)
{
    for (unsigned i = 0; !array->has_rows && i < array->touch_count; i++)
        if (array->touches[i].begin < end && begin < array->touches[i].end)
            return true;
    return false;
}

bool displacement_is_clear(const struct plan *plan, const struct plan_array *array,
                           const struct air_value *region, uint64_t begin, uint64_t end)
{
    for (unsigned i = 0; (region->flags & AIR_IS_LOOSE) && i < plan->array_count; i++)
        if (&plan->arrays[i] != array && reaches_into(&plan->arrays[i], begin, end))
            return false;
    return !(region->flags & AIR_IS_SEQ);
}
