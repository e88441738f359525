/* The platform of OpenACC: arrays are resident, and a call returns when its kernels have ended. */
#include "testsuite/bench/harness/platform.h"

#include <err.h>
#include <openacc.h>
#include <stdlib.h>

/* Without its plugin or a GPU, libgomp runs offloaded regions on the host and says nothing. */
static void require_device(void)
{
    int on_device = 0;
#pragma acc parallel num_gangs(1) copyout(on_device)
    on_device = acc_on_device(acc_device_not_host);
    if (!on_device)
        errx(EXIT_FAILURE, "OpenACC regions run on the host, not on a GPU");
}

void *platform_allocate(void *host, size_t bytes)
{
    (void)host;
    require_device();
    void *device = acc_malloc(bytes);
    if (!device)
        errx(EXIT_FAILURE, "no room for %zu bytes on the device", bytes);
    return device;
}

void platform_send(void *device, void *host, size_t bytes)
{
    acc_memcpy_to_device(device, host, bytes);
}

void platform_fetch(void *host, void *device, size_t bytes)
{
    acc_memcpy_from_device(host, device, bytes);
}

double platform_kernel_ms(double wall_ms)
{
    return wall_ms;
}
