/* Recognises what `assert` and `__builtin_unreachable` leave: a branch to a call with no return. */
#ifndef ACCEL_PLUGIN_MIDDLE_ASSERTIONS_H
#define ACCEL_PLUGIN_MIDDLE_ASSERTIONS_H

#include "plugin/middle/gimple.h"

namespace accel
{

/* Whether `statement`, which may be null, reports a failed assertion or is unreachable. So is a
   sanitizer's fatal report, to a device. */
bool is_dead_end(const gimple *statement);
bool is_assertion_failure(const gcall *dead_end);

/* The dead end that control goes straight to from the start of `block`, or null. */
gcall *dead_end_after(basic_block block);
/* Whether another call comes after the last branch on the way to it. */
bool follows_call(const gcall *dead_end);

/* Sends a report in `caller` by way of the runtime, which keeps host threads' reports in order. */
void report_through_runtime(gcall *failure, tree caller);

} // namespace accel

#endif
