/* `omp atomic` inside a marked loop. It stays atomic wherever the loop runs. */
#ifndef ACCEL_PLUGIN_FRONT_OPENMP_ATOMIC_H
#define ACCEL_PLUGIN_FRONT_OPENMP_ATOMIC_H

#include "plugin/front/c-api.h"

namespace accel
{

/* Call it when OpenMP's loops have given way, and before markers are attached. */
void adopt_openmp_atomics(tree *function_body);

} // namespace accel

#endif
