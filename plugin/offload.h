/* The plugin's middle: turns each marked loop into AIR, a chunk and a launch. */
#ifndef ACCEL_PLUGIN_OFFLOAD_H
#define ACCEL_PLUGIN_OFFLOAD_H

namespace accel
{

void register_offload_passes(const char *plugin_name);

} // namespace accel

#endif
