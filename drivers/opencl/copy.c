/* Copies on OpenCL. NVIDIA wants the gap after each row and plane of a rectangle to lie in the
   buffer, so the last plane goes by itself, and so does its last row. */
#include "drivers/opencl/copy.h"

#include "drivers/opencl/queue.h"

/* A part of a copy, from these offsets on its two sides. */
struct part {
    size_t spread[3], packed[3];
    size_t region[3];
};

static bool copy_block(struct driver_queue *queue, const struct driver_copy *copy,
                       const struct part *part)
{
    cl_mem buffer = (cl_mem)copy->buffer, packed = (cl_mem)copy->packed;
    size_t plane_pitch = part->region[2] > 1 ? copy->plane_pitch : 0;
    if (packed && copy->to_device)
        return ENQUEUE(clEnqueueCopyBufferRect, queue, packed, buffer, part->packed, part->spread,
                       part->region, 0, 0, copy->pitch, plane_pitch);
    if (packed)
        return ENQUEUE(clEnqueueCopyBufferRect, queue, buffer, packed, part->spread, part->packed,
                       part->region, copy->pitch, plane_pitch, 0, 0);
    if (copy->to_device)
        return ENQUEUE(clEnqueueWriteBufferRect, queue, buffer, CL_FALSE, part->spread,
                       part->packed, part->region, copy->pitch, plane_pitch, 0, 0, copy->host);
    return ENQUEUE(clEnqueueReadBufferRect, queue, buffer, CL_FALSE, part->spread, part->packed,
                   part->region, copy->pitch, plane_pitch, 0, 0, copy->host);
}

static bool copy_run(struct driver_queue *queue, const struct driver_copy *copy,
                     const struct part *part)
{
    cl_mem buffer = (cl_mem)copy->buffer, packed = (cl_mem)copy->packed;
    size_t offset = part->spread[0], skipped = part->packed[0];
    if (packed && copy->to_device)
        return ENQUEUE(clEnqueueCopyBuffer, queue, packed, buffer, skipped, offset, copy->width);
    if (packed)
        return ENQUEUE(clEnqueueCopyBuffer, queue, buffer, packed, offset, skipped, copy->width);
    char *host = (char *)copy->host + skipped;
    if (copy->to_device)
        return ENQUEUE(clEnqueueWriteBuffer, queue, buffer, CL_FALSE, offset, copy->width, host);
    return ENQUEUE(clEnqueueReadBuffer, queue, buffer, CL_FALSE, offset, copy->width, host);
}

static struct part find_part(const struct driver_copy *copy, size_t plane, size_t row,
                             size_t planes, size_t rows)
{
    return (struct part){{copy->offset + plane * copy->plane_pitch + row * copy->pitch},
                         {(plane * copy->rows + row) * copy->width},
                         {copy->width, rows, planes}};
}

bool opencl_copy(struct driver_queue *queue, const struct driver_copy *copy)
{
    size_t last_plane = copy->planes > 1 ? copy->planes - 1 : 0, last_row = copy->rows - 1;
    struct part planes = find_part(copy, 0, 0, last_plane, copy->rows);
    struct part rows = find_part(copy, last_plane, 0, 1, last_row);
    struct part run = find_part(copy, last_plane, last_row, 1, 1);
    return (last_plane == 0 || copy_block(queue, copy, &planes)) &&
           (last_row == 0 || copy_block(queue, copy, &rows)) && copy_run(queue, copy, &run);
}
