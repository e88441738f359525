#include "drivers/level-zero/memory.h"

#include "drivers/error.h"
#include "drivers/level-zero/queue.h"

#include <inttypes.h>

/* As on the other APIs, and enough for any access of a kernel. */
enum { ALIGNMENT = 256 };

/* The limit holds for host memory too. */
static bool check_size(const struct driver_device *device, uint64_t bytes)
{
    uint64_t most = device->limits.max_allocation_bytes;
    return bytes <= most || driver_fail("an allocation may have at most %" PRIu64 " bytes", most);
}

struct driver_buffer *zero_allocate(struct driver_device *device, uint64_t bytes)
{
    ze_device_mem_alloc_desc_t description = {.stype = ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
    void *memory;
    bool is_made =
        check_size(device, bytes) && ZERO(zeMemAllocDevice, device->context, &description, bytes,
                                          ALIGNMENT, device->handle, &memory);
    return is_made ? memory : NULL;
}

/* Unlike the other APIs, this one frees memory under the commands that still use it. */
void zero_release(struct driver_device *device, struct driver_buffer *buffer)
{
    if (queue_wait_for_all(device))
        zero.zeMemFree(device->context, buffer);
}

void *zero_allocate_pinned(struct driver_device *device, uint64_t bytes)
{
    ze_host_mem_alloc_desc_t description = {.stype = ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC};
    void *memory;
    bool is_made = check_size(device, bytes) &&
                   ZERO(zeMemAllocHost, device->context, &description, bytes, ALIGNMENT, &memory);
    return is_made ? memory : NULL;
}

void *zero_address(struct driver_address address)
{
    return (char *)address.buffer + address.offset;
}

bool zero_is_pinned(const struct driver_device *device, const void *host)
{
    ze_memory_allocation_properties_t properties = {
        .stype = ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES};
    return ZERO(zeMemGetAllocProperties, device->context, host, &properties, NULL) &&
           properties.type == ZE_MEMORY_TYPE_HOST;
}
