/* The runtime's function that front/atomic.h has an update call, and that the middle end knows. */
#ifndef ACCEL_PLUGIN_CONCURRENCY_H
#define ACCEL_PLUGIN_CONCURRENCY_H

namespace accel
{

constexpr const char *concurrency_test = "accel_is_concurrent";

} // namespace accel

#endif
