/* The data by which a routine is found from other files: see struct accel_routine in abi.h. */
#ifndef ACCEL_PLUGIN_MIDDLE_ROUTINE_SYMBOLS_H
#define ACCEL_PLUGIN_MIDDLE_ROUTINE_SYMBOLS_H

#include "plugin/middle/captures.h"

namespace accel
{

/* What goes into a struct accel_routine. Exactly one of the first two is empty. */
struct routine_contents {
    std::string air, refusal;
    std::vector<capture> passed;
    uint64_t local_bytes = 0;
};

/* Defines the record of a routine that this file defines. */
void export_routine(tree routine, const routine_contents &contents);

/* The variable that holds the struct accel_import for a call. */
tree import_for(const gcall *call);

/* Whether a type is a pointer, and not to const. */
bool may_write_through(tree type);

/* The type of an argument as the callee has it, which may be narrower than the call passes. */
tree parameter_type(const gcall *call, unsigned index);

} // namespace accel

#endif
