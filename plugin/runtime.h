/* Trees for the runtime's ABI: the static records that describe a directive, and calls. */
#ifndef ACCEL_PLUGIN_RUNTIME_H
#define ACCEL_PLUGIN_RUNTIME_H

#include "plugin/gcc.h"

namespace accel
{

tree string_pointer(const std::string &text);

/* A constant structure with these members, in order, which must come to `size` bytes. */
tree build_record(const char *name, const std::vector<tree> &members, size_t size);
/* A writable static variable that the program cannot name. */
tree define_static(const char *name, tree value, location_t location);

/* &accel_hold */
tree hold_address();

/* A call of a function whose parameters have the types of the arguments. */
tree call_runtime(const char *name, tree result, std::vector<tree> arguments);
/* A call of a function that has this type. */
tree call_runtime_as(const char *name, tree type, std::vector<tree> arguments);

} // namespace accel

#endif
