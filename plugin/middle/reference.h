#ifndef ACCEL_PLUGIN_MIDDLE_REFERENCE_H
#define ACCEL_PLUGIN_MIDDLE_REFERENCE_H

#include "plugin/middle/gimple.h"

namespace accel
{

/* A reference such as p->rows[i].x, as a distance from a variable or from *p. */
struct split_reference {
    tree base;
    tree offset = NULL_TREE; /* in bytes; null if the distance is constant */
    poly_int64 first_bit = 0, bits = 0;
    int is_byte_swapped = 0;

    explicit split_reference(tree reference)
    {
        machine_mode mode;
        int is_unsigned = 0, is_volatile = 0;
        base = get_inner_reference(reference, &bits, &first_bit, &offset, &mode, &is_unsigned,
                                   &is_byte_swapped, &is_volatile);
    }
};

} // namespace accel

#endif
