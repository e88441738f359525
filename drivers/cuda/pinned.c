/* Pinned memory on CUDA. Most of its cost is in making the pages, which cuMemHostAlloc does for one
   thread at a time. Here each caller makes its own, and CUDA only registers them. */
#include "drivers/cuda/pinned.h"

#include "drivers/cuda/context.h"
#include "drivers/error.h"

#include <string.h>
#include <sys/mman.h>

/* After a fork, the parent must keep the very pages that the device knows. */
void *cuda_allocate_pinned(struct driver_device *device, uint64_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        driver_fail("the host is out of memory");
        return NULL;
    }
    madvise(memory, bytes, MADV_DONTFORK);
    madvise(memory, bytes, MADV_HUGEPAGE);
    memset(memory, 0, bytes);
    if (enter(device) &&
        leave(CUDA(cuMemHostRegister_v2, memory, bytes, CU_MEMHOSTREGISTER_DEVICEMAP)))
        return memory;
    munmap(memory, bytes);
    return NULL;
}

struct driver_buffer *cuda_view_pinned(struct driver_device *device, void *pinned)
{
    CUdeviceptr address;
    if (enter(device) && leave(CUDA(cuMemHostGetDevicePointer_v2, &address, pinned, 0)))
        return (struct driver_buffer *)(uintptr_t)address;
    return NULL;
}

bool cuda_pin(struct driver_device *device, void *pages, uint64_t bytes)
{
    return enter(device) &&
           leave(CUDA(cuMemHostRegister_v2, pages, bytes, CU_MEMHOSTREGISTER_PORTABLE));
}

void cuda_unpin(struct driver_device *device, void *pages)
{
    if (enter(device))
        leave(CUDA(cuMemHostUnregister, pages));
}
