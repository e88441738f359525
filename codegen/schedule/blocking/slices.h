/* Works out a value of the model for positions and an index other than the thread's own, which is
   how a group fills local memory. */
#ifndef ACCEL_SCHEDULE_SLICES_H
#define ACCEL_SCHEDULE_SLICES_H

#include "codegen/schedule/blocking/jam.h"

/* By id, whether a value follows from the positions, the index of `loop`, memory that cannot change
   and what the whole group has in common. For the values before and in that entered loop. */
const bool *slices_find(struct jam *jam, const struct air_value *loop);

struct point {
    struct air_value *positions[2]; /* each an i64; null if the value does not vary with it */
    const struct air_value *loop;
    struct air_value *index; /* null outside inner loops; with one, loads are flagged `ordered` */
};

struct air_value *slices_evaluate(struct jam *jam, struct air_value *value, struct point point);

/* A tile's origin plus an i32, as an i64. */
struct air_value *slices_position(struct jam *jam, unsigned axis, struct air_value *place);

#endif
