/* An object as a list of scalars. Copying it that way lets a local's members become values. */
#ifndef ACCEL_PLUGIN_MIDDLE_PARTS_H
#define ACCEL_PLUGIN_MIDDLE_PARTS_H

#include "plugin/middle/gimple.h"

namespace accel
{

struct part {
    unsigned offset;
    tree type;

    unsigned end() const;
};

/* A list that grows longer than this is left incomplete. */
constexpr size_t most_parts = 512;

/* The members of a type, in order and without its padding. */
std::vector<part> parts_of(tree type);
/* Every bit of the first `size` bytes of an array of `element`, in order. */
std::vector<part> parts_covering(tree element, unsigned size);

tree unsigned_type_of_size(unsigned bytes);

} // namespace accel

#endif
