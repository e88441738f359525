/* The -fplugin-arg-accel-* options. */
#ifndef ACCEL_PLUGIN_OPTIONS_H
#define ACCEL_PLUGIN_OPTIONS_H

#include "plugin/gcc.h"

namespace accel
{

struct plugin_options {
    bool report;
    bool strict;
    const char *dump_folder; /* null for no dumps */
};

extern plugin_options options;

/* A warning, or an error under the strict option. Returns whether it was shown. */
template <typename... types>
bool warn_or_fail(location_t location, const char *format, types... arguments)
{
    if (!options.strict)
        return warning_at(location, 0, format, arguments...);
    error_at(location, format, arguments...);
    return true;
}

} // namespace accel

#endif
