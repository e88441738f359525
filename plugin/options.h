/* The -fplugin-arg-accel-* options. */
#ifndef ACCEL_PLUGIN_OPTIONS_H
#define ACCEL_PLUGIN_OPTIONS_H

namespace accel
{

struct plugin_options {
    bool report;
    bool strict;
    const char *dump_folder; /* null for no dumps */
};

extern plugin_options options;

} // namespace accel

#endif
