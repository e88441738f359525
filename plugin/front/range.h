/* The items of clauses that take lists: variables, members, elements and ranges. */
#ifndef ACCEL_PLUGIN_FRONT_RANGE_H
#define ACCEL_PLUGIN_FRONT_RANGE_H

#include "plugin/front/tokens.h"

namespace accel
{

/* [start:length]. A plain subscript has length 1. Both are signed 64-bit values. */
struct dimension {
    tree start;
    tree length;
    tree element_type;
};

struct list_item {
    location_t location;
    std::string name; /* for messages: the last variable or member named */
    tree base;        /* `s->v` in s->v[lo:n] */
    std::vector<dimension> dimensions;
    bool has_section;  /* some dimension was written with a colon */
    bool pointer_rows; /* a dimension after the first follows pointers, as on a double ** */

    /* The type that is left when every dimension has been applied. */
    tree type() const;
    /* The type of the scalars or structures that the item is made of. */
    tree element_type() const;
};

/* Byte offsets from an item's base, as signed 64-bit values. */
struct byte_span {
    tree begin;
    tree end;
};

/* Parses and checks one item. The result means nothing if the stream has failed. */
list_item parse_list_item(token_stream &tokens);

/* The smallest span that holds all of `item`, which must be a range or an array of known size.
   Of a range with pointer rows, it holds the table of pointers. */
byte_span hull_of(const list_item &item);

/* The item's dimensions, then those of the arrays that are its elements. Anything else that has
   none counts as an array of one. */
std::vector<dimension> all_dimensions_of(const list_item &item);
/* In bytes, as a signed 64-bit value. */
tree element_size_of(const dimension &each);

} // namespace accel

#endif
