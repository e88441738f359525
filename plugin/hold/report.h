/* The report option's notes on what stays on the device, and on what keeps it from that. */
#ifndef ACCEL_PLUGIN_HOLD_REPORT_H
#define ACCEL_PLUGIN_HOLD_REPORT_H

#include "plugin/hold/course.h"

namespace accel
{

/* `course_of` has the course that a call of a function takes in a hold. */
void report_holds(const std::vector<std::unique_ptr<course>> &courses,
                  const std::map<function *, course *> &course_of);

} // namespace accel

#endif
