#include "testsuite/level-zero/memory.h"

#include <search.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static void *allocations; /* a tree */

static int compare(const void *left, const void *right)
{
    const struct allocation *one = left, *other = right;
    if ((uintptr_t)one->start + one->bytes <= (uintptr_t)other->start)
        return -1;
    return (uintptr_t)one->start >= (uintptr_t)other->start + other->bytes;
}

static struct allocation *find(ze_context_handle_t context, const void *address)
{
    struct allocation byte = {(char *)address, .bytes = 1};
    struct allocation **found = tfind(&byte, &allocations, compare);
    return found && (*found)->context == context ? *found : NULL;
}

bool memory_locate(ze_context_handle_t context, const struct device *device, const void *start,
                   uint64_t bytes, struct place *place)
{
    struct allocation *allocation = find(context, start);
    if (!allocation || (allocation->device && allocation->device != device))
        return false;
    *place = (struct place){allocation, (const char *)start - allocation->start};
    return bytes <= allocation->bytes - place->offset;
}

static ze_result_t check_request(const struct device *device, size_t bytes, size_t alignment)
{
    if (bytes == 0 || bytes >= device->description.limits.max_allocation_bytes)
        return REFUSE(UNSUPPORTED_SIZE, "an allocation cannot have %zu bytes", bytes);
    if ((alignment & (alignment - 1)) || alignment > (size_t)getpagesize())
        return REFUSE(UNSUPPORTED_ALIGNMENT, "an allocation cannot be aligned to %zu", alignment);
    return ZE_RESULT_SUCCESS;
}

static ze_result_t add(struct allocation wanted, void **start)
{
    wanted.start = mmap(NULL, wanted.bytes, wanted.device ? PROT_NONE : PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (wanted.start == MAP_FAILED)
        return ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY;
    struct allocation *allocation = new_object(sizeof *allocation);
    *allocation = wanted;
    tsearch(allocation, &allocations, compare);
    *start = wanted.start;
    return ZE_RESULT_SUCCESS;
}

static ze_result_t allocate_on_device(ze_context_handle_t context,
                                      const ze_device_mem_alloc_desc_t *description, size_t bytes,
                                      size_t alignment, ze_device_handle_t handle, void **start)
{
    (void)description;
    LOCK_DRIVER();
    struct device *device = device_open(handle);
    ze_result_t result =
        device ? check_request(device, bytes, alignment) : ZE_RESULT_ERROR_DEVICE_LOST;
    if (result)
        return result;
    bool has_room = bytes <= device->description.limits.memory_bytes - device->used_bytes;
    struct driver_buffer *buffer = has_room ? backing->allocate(device->handle, bytes) : NULL;
    if (!buffer)
        return ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY;
    result = add((struct allocation){NULL, bytes, context, device, .buffer = buffer}, start);
    if (result)
        backing->release(device->handle, buffer);
    else
        device->used_bytes += bytes;
    return result;
}

static ze_result_t allocate_on_host(ze_context_handle_t context,
                                    const ze_host_mem_alloc_desc_t *description, size_t bytes,
                                    size_t alignment, void **start)
{
    (void)description;
    LOCK_DRIVER();
    ze_result_t result = check_request(device_first(), bytes, alignment);
    return result ? result : add((struct allocation){.bytes = bytes, .context = context}, start);
}

static ze_result_t free_memory(ze_context_handle_t context, void *start)
{
    LOCK_DRIVER();
    struct allocation *allocation = find(context, start);
    if (!allocation || allocation->start != start)
        return REFUSE(INVALID_ARGUMENT, "what is freed is no allocation");
    if (allocation->users > 0)
        return REFUSE(HANDLE_OBJECT_IN_USE, "memory is freed before its commands have finished");
    if (allocation->device) {
        backing->release(allocation->device->handle, allocation->buffer);
        allocation->device->used_bytes -= allocation->bytes;
    }
    tdelete(allocation, &allocations, compare);
    munmap(start, allocation->bytes);
    free(allocation);
    return ZE_RESULT_SUCCESS;
}

static ze_result_t get_properties(ze_context_handle_t context, const void *address,
                                  ze_memory_allocation_properties_t *out,
                                  ze_device_handle_t *device)
{
    LOCK_DRIVER();
    const struct allocation *allocation = find(context, address);
    out->type = !allocation          ? ZE_MEMORY_TYPE_UNKNOWN
                : allocation->device ? ZE_MEMORY_TYPE_DEVICE
                                     : ZE_MEMORY_TYPE_HOST;
    if (device)
        *device = allocation ? (ze_device_handle_t)allocation->device : NULL;
    return ZE_RESULT_SUCCESS;
}

TABLE(Mem, ze_mem_dditable_t)
{
    table->pfnAllocDevice = allocate_on_device;
    table->pfnAllocHost = allocate_on_host;
    table->pfnFree = free_memory;
    table->pfnGetAllocProperties = get_properties;
}
