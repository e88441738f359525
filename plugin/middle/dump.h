#ifndef ACCEL_PLUGIN_MIDDLE_DUMP_H
#define ACCEL_PLUGIN_MIDDLE_DUMP_H

#include "plugin/directive.h"

namespace accel
{

/* Text that codegen has allocated. */
using c_text = std::unique_ptr<char, void (*)(void *)>;

/* Writes the loop's AIR, and the kernels that a typical GPU would get, into the dump folder. */
void dump_loop(const directive &clauses, const std::string &air);

} // namespace accel

#endif
