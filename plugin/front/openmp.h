/* Makes OpenMP's loops give way to accel's directives. Such a loop becomes the plain one that a
   team of one thread would run:

       { copies of its private variables; init; begin(id, ...); for (; test; step) body } */
#ifndef ACCEL_PLUGIN_FRONT_OPENMP_H
#define ACCEL_PLUGIN_FRONT_OPENMP_H

#include "plugin/front/c-api.h"

namespace accel
{

/* Rewrites each `parallel for` and `simd` that has a directive, and each `simd` inside a marked
   loop. The directive of a loop that must stay OpenMP's is told why. */
void replace_openmp_loops(tree function);

} // namespace accel

#endif
