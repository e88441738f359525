/* Copies on CUDA. */
#include "drivers/cuda/copy.h"

#include "drivers/cuda/context.h"

#include <sys/param.h>

static bool copy_run(CUstream stream, const struct driver_copy *copy, uint64_t run)
{
    CUdeviceptr spread = (uintptr_t)copy->buffer + copy->offset + run % copy->rows * copy->pitch +
                         run / copy->rows * copy->plane_pitch;
    if (copy->packed) {
        CUdeviceptr packed = (uintptr_t)copy->packed + run * copy->width;
        return CUDA(cuMemcpyDtoDAsync_v2, copy->to_device ? spread : packed,
                    copy->to_device ? packed : spread, copy->width, stream);
    }
    char *host = (char *)copy->host + run * copy->width;
    return copy->to_device ? CUDA(cuMemcpyHtoDAsync_v2, spread, host, copy->width, stream)
                           : CUDA(cuMemcpyDtoHAsync_v2, host, spread, copy->width, stream);
}

static bool copy_run_by_run(CUstream stream, const struct driver_copy *copy)
{
    for (uint64_t run = 0; run < copy->rows * MAX(copy->planes, 1); run++)
        if (!copy_run(stream, copy, run))
            return false;
    return true;
}

/* Of a side's two addresses, CUDA reads the one that its memory type names. */
static bool copy_block(CUstream stream, const struct driver_copy *copy)
{
    struct side {
        CUmemorytype type;
        CUdeviceptr address;
        size_t pitch, height;
    };
    struct side packed = {copy->packed ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_HOST,
                          (uintptr_t)copy->packed, copy->width, copy->rows};
    struct side spread = {CU_MEMORYTYPE_DEVICE, (uintptr_t)copy->buffer + copy->offset, copy->pitch,
                          copy->planes > 1 ? copy->plane_pitch / copy->pitch : copy->rows};
    struct side from = copy->to_device ? packed : spread, to = copy->to_device ? spread : packed;
    CUDA_MEMCPY3D block = {
        .srcMemoryType = from.type,
        .srcHost = copy->host,
        .srcDevice = from.address,
        .srcPitch = from.pitch,
        .srcHeight = from.height,
        .dstMemoryType = to.type,
        .dstHost = copy->host,
        .dstDevice = to.address,
        .dstPitch = to.pitch,
        .dstHeight = to.height,
        .WidthInBytes = copy->width,
        .Height = copy->rows,
        .Depth = MAX(copy->planes, 1),
    };
    return CUDA(cuMemcpy3DAsync_v2, &block, stream);
}

bool cuda_copy(struct driver_queue *queue, const struct driver_copy *copy)
{
    bool is_block = copy->rows > 1 && copy->pitch <= queue->device->max_pitch;
    return enter(queue->device) &&
           leave(is_block ? copy_block(queue->stream, copy) : copy_run_by_run(queue->stream, copy));
}
