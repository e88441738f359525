/* What follows from a kernel's variant. */
#include "codegen/schedule/schedule.h"

bool variant_has_teams(const struct kernel_variant *variant)
{
    return variant->blocking.kind == BLOCK_TEAMS || variant->blocking.kind == BLOCK_SLICES;
}

bool variant_has_tiles(const struct kernel_variant *variant)
{
    return variant->blocking.kind != BLOCK_NOTHING && !variant_has_teams(variant);
}

bool variant_maps(const struct kernel_variant *variant, const struct air_value *loop)
{
    return (loop->flags & AIR_IS_LEVEL) && loop->number < variant->parallel_levels &&
           variant->axis_of_level[loop->number] != NO_AXIS;
}

unsigned variant_count_runners(const struct kernel_variant *variant, unsigned axis)
{
    return variant_has_teams(variant) ? 1 : variant->group[axis];
}
