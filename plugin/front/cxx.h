/* What the plugin does in the C++ compiler. */
#ifndef ACCEL_PLUGIN_FRONT_CXX_H
#define ACCEL_PLUGIN_FRONT_CXX_H

namespace accel
{

/* Has each directive reported as ignored. */
void register_cxx_warnings(const char *plugin_name);

} // namespace accel

#endif
