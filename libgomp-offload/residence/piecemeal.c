/* doc/data.md states the same limits. */
#include "libgomp-offload/residence/piecemeal.h"

#include "libgomp-offload/residence/hold.h"

#include <sys/param.h>

enum {
    PIECE_BYTES = 1 << 15, /* as many as could cross and come back in the time of one wait */
    LEAST_ALLOWANCE = 1024,
};

static uint64_t allowance_of(const struct mirror *mirror)
{
    return MAX(LEAST_ALLOWANCE, (mirror->end - mirror->begin) / PIECE_BYTES);
}

static bool is_met(const struct mirror *mirror, const struct byte_set *bytes)
{
    return mirror_overlaps(mirror, byte_set_begin(bytes), byte_set_end(bytes));
}

/* The host may have written kept bytes that still await their `update`. */
static bool can_come_home(const struct mirror *mirror)
{
    return !mirror->is_fixed &&
           !byte_set_meets_range(&residence_of_thread()->holdings.kept, mirror->begin, mirror->end);
}

void piecemeal_fetch(const char *place, const struct byte_set *bytes)
{
    struct residence *residence = residence_of_thread();
    uint64_t generation = residence->generation;
    hold_fetch(place, bytes);
    if (residence->generation == generation || ++residence->pieces.moved <= LEAST_ALLOWANCE)
        return;
    EACH_MIRROR(mirror, residence->holdings.mirrors)
        if (is_met(mirror, bytes) && residence->pieces.moved > allowance_of(mirror))
            hold_fetch_due(place, mirror->begin, mirror->end);
}

/* Writes that follow on from each other leave no holes, and cost little. */
void piecemeal_forget(const char *place, const struct byte_set *bytes)
{
    struct residence *residence = residence_of_thread();
    uint64_t generation = residence->generation;
    residence_forget(bytes);
    if (residence->generation == generation || ++residence->pieces.written <= LEAST_ALLOWANCE)
        return;
    EACH_MIRROR(mirror, residence->holdings.mirrors)
        if (is_met(mirror, bytes) && can_come_home(mirror) &&
            MIN(residence->pieces.written, mirror->current.count) > 2 * allowance_of(mirror)) {
            hold_evict(place, mirror);
            return;
        }
}

bool piecemeal_admit(const struct mirror *mirror, uint64_t bytes)
{
    return bytes >= PIECE_BYTES || ++residence_of_thread()->pieces.moved <= allowance_of(mirror);
}
