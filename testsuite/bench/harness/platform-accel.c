/* The platform of accel. It takes host memory and makes its own copies, among which it may cut a
   launch into batches. With BENCH_RESIDENT set, the arrays stay on the device, as the peers' do. */
#include "testsuite/bench/harness/platform.h"

#include <stdlib.h>

void *platform_allocate(void *host, size_t bytes)
{
    (void)bytes;
    if (getenv("BENCH_RESIDENT")) {
#pragma accel enter scratch(((char *)host)[0:bytes])
    }
    return host;
}

/* An update does nothing to an array that was not entered. */
void platform_send(void *device, void *host, size_t bytes)
{
    (void)device, (void)host, (void)bytes;
#pragma accel update device(((char *)host)[0:bytes])
}

void platform_fetch(void *host, void *device, size_t bytes)
{
    (void)device, (void)host, (void)bytes;
#pragma accel update host(((char *)host)[0:bytes])
}

double platform_kernel_ms(double wall_ms)
{
    return wall_ms;
}
