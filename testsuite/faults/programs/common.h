/* The loops update integers in place, so work that is lost or done twice changes the output. */
#include "../../accel.dg/show.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static inline void stir(int count, unsigned *to, const unsigned *from)
{
#pragma accel parallel
    for (int i = 0; i < count; i++)
        to[i] = 3 * to[i] + from[i];
}
