#ifndef ACCEL_PLUGIN_MIDDLE_CHUNK_H
#define ACCEL_PLUGIN_MIDDLE_CHUNK_H

#include "plugin/middle/displacements.h"

struct plan;

namespace accel
{

/* Makes the accel_chunk that host threads run, for a loop of the current function. */
tree build_chunk(const marked_loop &loop, captures &captured, const plan &analysed,
                 const displacements &displaced);

} // namespace accel

#endif
