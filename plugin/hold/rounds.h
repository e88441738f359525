/* Has each host loop around launches say how many rounds it has left; see struct accel_hold. */
#ifndef ACCEL_PLUGIN_HOLD_ROUNDS_H
#define ACCEL_PLUGIN_HOLD_ROUNDS_H

#include "plugin/hold/course.h"

namespace accel
{

/* It adds statements, and changes no edge. */
void announce_rounds(const std::vector<std::unique_ptr<course>> &courses);

} // namespace accel

#endif
