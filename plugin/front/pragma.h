/* The handler of `#pragma accel`. */
#ifndef ACCEL_PLUGIN_FRONT_PRAGMA_H
#define ACCEL_PLUGIN_FRONT_PRAGMA_H

namespace accel
{

/* Has GCC call the handler, and defines __ACCEL__. */
void register_pragma(const char *plugin_name);

} // namespace accel

#endif
