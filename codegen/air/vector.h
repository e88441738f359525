/* Growing arrays in a function's arena. A zeroed vector is empty, and none is ever freed. */
#ifndef ACCEL_AIR_VECTOR_H
#define ACCEL_AIR_VECTOR_H

#include "codegen/air/air.h"

#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *items;                                                                               \
        unsigned count;                                                                            \
    }

#define VECTOR_PUSH(function, vector, item)                                                        \
    ((vector).items = air_make_room(function, (vector).items, (vector).count,                      \
                                    sizeof(__typeof__(*(vector).items))),                          \
     (vector).items[(vector).count] = (item), (vector).count++)

/* `item` points at each element in turn. The vector must not grow meanwhile. */
#define VECTOR_EACH(item, vector)                                                                  \
    for (__typeof__(*(vector).items) *(item) = (vector).items;                                     \
         (item) && (item) < (vector).items + (vector).count; (item)++)

typedef VECTOR(struct air_value *) air_values;
typedef VECTOR(struct air_block *) air_blocks;

/* Returns `items`, or a larger copy of it, with room for one more than `count`. */
void *air_make_room(struct air_function *function, void *items, unsigned count, size_t size);

#endif
