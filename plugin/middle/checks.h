/* The calls that GCC adds to check a program or to describe it. No valid program needs them. */
#ifndef ACCEL_PLUGIN_MIDDLE_CHECKS_H
#define ACCEL_PLUGIN_MIDDLE_CHECKS_H

#include "plugin/middle/gimple.h"

namespace accel
{

/* Whether it is a note for GCC's later passes, which only the original loop keeps. */
bool is_annotation(const gimple *statement);

/* Whether it calls a sanitizer's library. Host threads do so too, and devices do not. */
bool is_sanitizer_call(const gimple *statement);

/* The pointer that `statement` passes on with the size that `counted_by` gives it; or null. */
tree counted_pointer(const gimple *statement);

} // namespace accel

#endif
