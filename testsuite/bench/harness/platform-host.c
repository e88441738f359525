/* The platform of OpenMP, which works in host memory. */
#include "testsuite/bench/harness/platform.h"

void *platform_allocate(void *host, size_t bytes)
{
    (void)bytes;
    return host;
}

void platform_send(void *device, void *host, size_t bytes)
{
    (void)device, (void)host, (void)bytes;
}

void platform_fetch(void *host, void *device, size_t bytes)
{
    (void)host, (void)device, (void)bytes;
}

double platform_kernel_ms(double wall_ms)
{
    return wall_ms;
}
