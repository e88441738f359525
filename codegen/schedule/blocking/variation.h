/* What each value of a sealed kernel depends on. */
#ifndef ACCEL_SCHEDULE_VARIATION_H
#define ACCEL_SCHEDULE_VARIATION_H

#include "codegen/schedule/schedule.h"

/* A thread also runs iterations that belong to others, at the edge of the nest or as a spare lane.
   For those it computes and loads what cannot change, but does nothing else. Outside a triangle, it
   runs pairs of positions that are no iteration at all. */
enum variation {
    VARIES_0 = 1, /* with the position along axis 0 */
    VARIES_1 = 2,
    VARIES_BOTH = VARIES_0 | VARIES_1,
    IS_OWNERS = 4,   /* it means nothing in another's iteration */
    IS_GUARDED = 8,  /* and must not even be tried there */
    IS_ENTERED = 16, /* a loop whose values have been classified one by one */
};

/* By value id, for the values of `kernel` and of the loops that are entered. Those are straight,
   and have the same count in all iterations unless lanes share them. */
uint8_t *variation_find(struct air_function *function, const struct air_value *kernel,
                        const struct blocking *blocking);

#endif
