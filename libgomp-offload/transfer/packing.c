/* Each function goes through a piece plane by plane. */
#include "libgomp-offload/transfer/packing.h"

#include "libgomp-offload/peek.h"
#include "libgomp-offload/transfer/changes.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    MANY_PAGES_BYTES = 512 << 10,
    READ_AHEAD = 4096,
    BOUNCE_BYTES = 64 << 10,
    DENSE_PITCH = 1024, /* up to here, reading the gaps costs less than asking for each run */
};

static char *plane_start(const struct piece *piece, uint64_t plane)
{
    return (char *)(uintptr_t)(piece->start + plane * piece->planes.pitch);
}

static uint64_t plane_bytes(const struct piece *piece)
{
    return piece->width * piece->rows.count;
}

static inline void copy_each_row(char *to, uint64_t to_pitch, const char *from, uint64_t from_pitch,
                                 uint64_t width, uint64_t rows)
{
    for (uint64_t row = 0; row < rows; row++)
        memcpy(to + row * to_pitch, from + row * from_pitch, width);
}

/* A row of one number needs no call of memcpy. */
static void copy_rows(char *to, uint64_t to_pitch, const char *from, uint64_t from_pitch,
                      uint64_t width, uint64_t rows)
{
    if (width == sizeof(float))
        copy_each_row(to, to_pitch, from, from_pitch, sizeof(float), rows);
    else if (width == sizeof(double))
        copy_each_row(to, to_pitch, from, from_pitch, sizeof(double), rows);
    else
        copy_each_row(to, to_pitch, from, from_pitch, width, rows);
}

#ifdef __SSE2__
/* The processor's own reading ahead stops at the end of each page. */
static inline void stream_line(char *to, const char *from)
{
    __builtin_prefetch(from + READ_AHEAD, 0, 2);
#pragma GCC unroll 4
    for (size_t at = 0; at < CACHE_LINE; at += sizeof(__m128i))
        _mm_stream_si128((void *)(to + at), _mm_loadu_si128((const void *)(from + at)));
}
#endif

/* Ordinary stores would first read each line that they fill. */
static void stream(char *to, const char *from, size_t bytes)
{
#ifdef __SSE2__
    size_t at = -(uintptr_t)to % CACHE_LINE;
    memcpy(to, from, at);
    for (; at + CACHE_LINE <= bytes; at += CACHE_LINE)
        stream_line(to + at, from + at);
    _mm_sfence();
    to += at, from += at, bytes -= at;
#endif
    memcpy(to, from, bytes);
}

static bool is_one_long_run(const struct piece *piece)
{
    return piece->width >= MANY_PAGES_BYTES && piece_bytes(piece) == piece->width;
}

void piece_pack(const struct piece *piece, char *packed)
{
    if (is_one_long_run(piece)) {
        stream(packed, plane_start(piece, 0), piece->width);
        return;
    }
    for (uint64_t plane = 0; plane < piece->planes.count; plane++)
        copy_rows(packed + plane * plane_bytes(piece), piece->width, plane_start(piece, plane),
                  piece->rows.pitch, piece->width, piece->rows.count);
}

/* One call costs less than a fault for each page that was never touched. One page stands for all,
   since the call also takes time for those that were. */
static void populate(char *start, uint64_t bytes)
{
    uintptr_t page = (uintptr_t)getpagesize();
    char *first = start - (uintptr_t)start % page;
    unsigned char state;
    if (mincore(first + bytes / 2 / page * page, 1, &state) == 0 && !(state & 1))
        madvise(first, (size_t)(start + bytes - first), MADV_POPULATE_WRITE);
}

void piece_unpack(const struct piece *piece, char *to, const char *packed)
{
    if (piece->width >= MANY_PAGES_BYTES)
        populate(to, piece->width);
    if (is_one_long_run(piece)) {
        stream(to, packed, piece->width);
        return;
    }
    for (uint64_t plane = 0; plane < piece->planes.count; plane++)
        copy_rows(to + plane * piece->planes.pitch, piece->rows.pitch,
                  packed + plane * plane_bytes(piece), piece->width, piece->width,
                  piece->rows.count);
}

void piece_unpack_changes(const struct piece *piece, char *before, const char *packed)
{
    for (uint64_t plane = 0; plane < piece->planes.count; plane++)
        for (uint64_t row = 0; row < piece->rows.count; row++, packed += piece->width) {
            uint64_t offset = plane * piece->planes.pitch + row * piece->rows.pitch;
            changes_write(plane_start(piece, 0) + offset, before + offset, packed, piece->width);
        }
}

static bool peek_with_gaps(char *packed, uint64_t address, uint64_t width, struct box_axis rows,
                           char *bounce)
{
    uint64_t batch = BOUNCE_BYTES / rows.pitch;
    for (uint64_t first = 0; first < rows.count; first += batch) {
        uint64_t count = MIN(batch, rows.count - first);
        if (!peek_pages(bounce, address + first * rows.pitch, (count - 1) * rows.pitch + width))
            return false;
        copy_rows(packed + first * width, width, bounce, rows.pitch, width, count);
    }
    return true;
}

bool piece_peek(const struct piece *piece, char *packed)
{
    struct box_axis rows = piece->rows;
    char *bounce = rows.count > 1 && rows.pitch <= DENSE_PITCH ? malloc(BOUNCE_BYTES) : NULL;
    bool succeeded = true;
    for (uint64_t plane = 0; plane < piece->planes.count && succeeded; plane++) {
        char *to = packed + plane * plane_bytes(piece);
        uint64_t address = (uintptr_t)plane_start(piece, plane);
        succeeded = bounce ? peek_with_gaps(to, address, piece->width, rows, bounce)
                           : peek_rows(to, address, piece->width, rows.count, rows.pitch);
    }
    free(bounce);
    return succeeded;
}
