/* Recovers the subscripts of an array from flat offsets: i * n + j is row i and column j. */
#ifndef ACCEL_ANALYSIS_SUBSCRIPTS_H
#define ACCEL_ANALYSIS_SUBSCRIPTS_H

#include "codegen/analysis/model.h"

/* Axis 0 counts bytes. Each further one has a stride that is known only at the launch. */
struct layout {
    VECTOR(struct term) strides;
};

struct layout layout_of(struct analysis *analysis, const struct array *array);
/* Affine, and the subscripts times their strides add up to the offset. */
struct poly subscript_of(const struct layout *layout, const struct access *access, unsigned axis);

/* What some accesses cover on one axis, if their subscripts lie a constant apart. Zeroed at first.
 */
struct stretch {
    struct poly first;
    __int128 begin, end; /* from that */
    bool is_uneven;
};

void stretch_add(struct stretch *stretch, struct poly subscript, uint64_t width);
/* Whether each iteration of `loop` has one of its own. */
bool stretch_is_own(const struct stretch *stretch, const struct air_value *loop);

/* Whether each iteration of `loop` plainly keeps to subscripts of its own on some axis. This takes
   one look at each access, where other tests take one at each pair. */
bool layout_separates(const struct layout *layout, const struct array *array,
                      const struct air_value *loop);
/* Whether, in a launch, different subscripts always mean different bytes. Equal ones always mean
   the same bytes. */
struct air_value *layout_is_unambiguous(struct analysis *analysis, const struct layout *layout,
                                        const struct array *array);

#endif
