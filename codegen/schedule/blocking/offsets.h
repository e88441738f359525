/* Expresses the offsets of accesses by those of earlier ones. A device then needs one register for
   all that lie a constant apart, and equal loads can be seen to be equal. */
#ifndef ACCEL_SCHEDULE_OFFSETS_H
#define ACCEL_SCHEDULE_OFFSETS_H

#include "codegen/air/build.h"
#include "codegen/air/vector.h"

/* Those that the builder's place can see. Cut the list back on leaving a loop. */
typedef VECTOR(struct known_offset *) known_offsets;

/* Whether integer arithmetic gives what it would in 64 bits, where an i32 counts as signed. */
bool offsets_is_exact(const struct air_value *value);

/* An equal of `offset`, which is into `region`, and is added to the list. No arithmetic that is
   flagged `fits` may overflow on the way to it. */
struct air_value *offsets_relate(known_offsets *known, struct air_builder *builder,
                                 const struct air_value *region, struct air_value *offset);
/* The same for one that may overflow, where it is not used. */
struct air_value *offsets_relate_doubtful(known_offsets *known, struct air_builder *builder,
                                          const struct air_value *region, struct air_value *offset);

#endif
