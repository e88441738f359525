/* Which bytes of an array an iteration may not have written yet.

   A byte is named by its subscripts, which are parameters of each set like the atoms. Every set is
   an over-estimate, so a byte that is not in one has surely been written. */
#ifndef ACCEL_ANALYSIS_UNWRITTEN_H
#define ACCEL_ANALYSIS_UNWRITTEN_H

#include "codegen/analysis/subscripts.h"

struct unwritten;

/* Studies one iteration of `scope`. With a layout of one axis, a byte is named by its offset.
 * Stores whose subscripts come from data count only with `follows_data`. */
struct unwritten *unwritten_new(struct analysis *analysis, const struct array *array,
                                struct layout layout, struct air_value *scope, bool follows_data);
void unwritten_free(struct unwritten *unwritten);

/* The offset n * (m + 1) + m is read as n * m + n + m, which hides its row. This writes it again
   with the layout's strides, as the sets below have it. */
struct access access_in_rows(struct model *model, const struct layout *layout,
                             struct access access);

/* When an access runs, and the bytes that it then reaches. */
isl_set *unwritten_reach(struct unwritten *unwritten, const struct access *access);
/* For a load or a store in the scope. */
isl_set *unwritten_before(struct unwritten *unwritten, const struct air_value *access);
/* When the scope's last iteration ends. */
isl_set *unwritten_at_last(struct unwritten *unwritten);

/* These take their set. The bytes that it has for any values of the atoms: */
isl_set *unwritten_bytes(struct unwritten *unwritten, isl_set *set);
/* The launches in which it has any. */
isl_set *unwritten_launches(struct unwritten *unwritten, isl_set *set);

#endif
