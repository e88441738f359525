/* Joins each directive to the statement that it stands before. A pragma's handler cannot see that
   statement, so it leaves the begin marker where it is, and the rest waits for the function's end.
 */
#ifndef ACCEL_PLUGIN_FRONT_ATTACH_H
#define ACCEL_PLUGIN_FRONT_ATTACH_H

#include "plugin/front/markers.h"

namespace accel
{

void register_attachment(const char *plugin_name);

/* Adds a begin marker to the function being parsed, as its next statement. */
void place_marker(tree begin);

/* Warns that a well-formed directive has no effect, or gives an error under the strict option.
   `reason` follows the directive's name. */
void report_ignored(const parsed_directive &parsed, const char *reason);

} // namespace accel

#endif
