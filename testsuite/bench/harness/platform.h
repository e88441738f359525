/* Where an implementation keeps its arrays and how it is timed. Each program links one platform. */
#ifndef ACCEL_BENCH_PLATFORM_H
#define ACCEL_BENCH_PLATFORM_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Room for a copy of `host`; or `host` itself, where the loops take host memory. */
void *platform_allocate(void *host, size_t bytes);

void platform_send(void *device, void *host, size_t bytes);
void platform_fetch(void *host, void *device, size_t bytes);

/* The kernel time of the last call, which took `wall_ms` by the host's clock. */
double platform_kernel_ms(double wall_ms);

#ifdef __cplusplus
}
#endif

#endif
