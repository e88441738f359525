#include "codegen/plan/scan.h"

#include "codegen/air/evaluate.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

/* A piece is within one of the smallest pages that there are. */
enum { BLOCK_BYTES = 32 << 10, PIECE_BYTES = 4 << 10, MOST_UNREADABLE = 1024 };

static void add_elements(struct scan *scan, const char *bytes, uint64_t count)
{
    int64_t least = scan->least, most = scan->most;
    for (uint64_t i = 0; i < count; i++, bytes += scan->step) {
        int32_t narrow;
        int64_t value;
        if (scan->bytes == sizeof narrow)
            value = *(int32_t *)memcpy(&narrow, bytes, sizeof narrow);
        else
            memcpy(&value, bytes, sizeof value);
        least = MIN(least, value);
        most = MAX(most, value);
    }
    scan->least = least;
    scan->most = most;
}

/* Maps the bits of doubles to integers in the same order, and back. */
static int64_t in_order(int64_t bits)
{
    return bits < 0 ? bits ^ INT64_MAX : bits;
}

static void add_reals(struct scan *scan, const char *bytes, uint64_t count)
{
    for (uint64_t i = 0; i < count; i++, bytes += scan->step) {
        uint64_t bits = 0;
        memcpy(&bits, bytes, scan->bytes);
        double number = air_to_double(scan->bytes == sizeof(float) ? AIR_F32 : AIR_F64, bits);
        if (isnan(number))
            continue;
        int64_t key = in_order((int64_t)air_from_double(AIR_F64, number));
        scan->least = MIN(scan->least, key);
        scan->most = MAX(scan->most, key);
    }
}

/* How many elements from `address` on lie within `room` bytes; at least one. */
static uint64_t count_within(const struct scan *scan, uint64_t address, uint64_t room)
{
    return (MAX(MIN(room, scan->end - address), scan->bytes) - scan->bytes) / scan->step + 1;
}

static bool add_from(struct scan *scan, uint64_t address, uint64_t count, plan_reader *read)
{
    char block[BLOCK_BYTES];
    if (!read(block, address, (count - 1) * scan->step + scan->bytes))
        return false;
    (scan->is_float ? add_reals : add_elements)(scan, block, count);
    return true;
}

bool plan_scan(struct scan *scan, plan_reader *read)
{
    int64_t lead = (int64_t)(scan->origin - scan->begin) % (int64_t)scan->step;
    uint64_t address = scan->begin + (uint64_t)(lead < 0 ? lead + (int64_t)scan->step : lead);
    unsigned unreadable = 0;
    scan->least = INT64_MAX;
    scan->most = INT64_MIN;
    while (address < scan->end && unreadable < MOST_UNREADABLE) {
        uint64_t count = count_within(scan, address, BLOCK_BYTES);
        if (!add_from(scan, address, count, read)) {
            count = count_within(scan, address, PIECE_BYTES - address % PIECE_BYTES);
            unreadable += !add_from(scan, address, count, read);
        }
        address += count * scan->step;
    }
    scan->has_elements = scan->least <= scan->most;
    if (!scan->has_elements)
        scan->least = scan->most = 0;
    if (scan->is_float) {
        scan->least = in_order(scan->least);
        scan->most = in_order(scan->most);
    }
    return unreadable < MOST_UNREADABLE;
}

static bool is_below(const struct scan *scan, int64_t one, int64_t other)
{
    return scan->is_float ? in_order(one) < in_order(other) : one < other;
}

void plan_scan_join(struct scan *scan, const struct scan *other)
{
    if (!other->has_elements)
        return;
    if (!scan->has_elements || is_below(scan, other->least, scan->least))
        scan->least = other->least;
    if (!scan->has_elements || is_below(scan, scan->most, other->most))
        scan->most = other->most;
    scan->has_elements = true;
}
