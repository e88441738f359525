#include "libgomp-offload/residence/sight.h"

#include "codegen/plan/scan.h"
#include "libgomp-offload/peek.h"
#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/residence/parcels.h"
#include "libgomp-offload/residence/scanning.h"
#include "libgomp-offload/support.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    RECENT_RANGES = 8, /* a survey goes through about this many arrays side by side */
    NEAR = 256,
    MOST_EXACT_RANGES = 64, /* then reads count as whole pages */
    PAGE = 4096,
    MOST_RANGES = 4096,
    MOST_SCANS = 64,
    MOST_WATCHED_SEGMENTS = 1024,
};

struct known_scan {
    struct scan scan;
    struct known_scan *next;
};

static _Thread_local struct sight {
    const char *place;
    struct box_list read; /* in this evaluation, and not yet in `consulted` */
    bool is_coarse;
    struct byte_set consulted, watched;
    uint64_t epoch;
    struct known_scan *scans; /* the latest first */
} sight;

static bool read_directly(void *to, uint64_t address, size_t bytes)
{
    return memcpy(to, (const void *)(uintptr_t)address, bytes);
}

static const struct plan_memory plain_memory = {peek, read_directly, scanning_run};

/* Returns whether it had been noted already. */
static bool note_read(uint64_t begin, uint64_t end)
{
    struct box_list *read = &sight.read;
    for (unsigned i = read->count; i-- > 0 && read->count - i <= RECENT_RANGES;) {
        struct box *range = &read->items[i];
        if (begin - range->start <= range->width) {
            bool is_known = end - range->start <= range->width;
            range->width = MAX(range->width, end - range->start);
            return is_known;
        }
    }
    box_list_append(read, box_of_range(NULL, begin, end));
    return false;
}

/* One that continues an earlier read is likely to go on, so the fetch looks as far ahead again. */
static void fetch(uint64_t begin, uint64_t end)
{
    uint64_t behind = 0;
    for (unsigned i = sight.read.count; i-- > 0 && sight.read.count - i <= RECENT_RANGES;)
        if (begin - sight.read.items[i].start <= sight.read.items[i].width + NEAR)
            behind = MAX(behind, begin - sight.read.items[i].start);
    struct byte_set needed = byte_set_of_range(begin, end);
    struct byte_set ahead = byte_set_of_range(begin, end + behind);
    EACH_MIRROR(mirror, residence_of_thread()->holdings.mirrors)
        if (mirror_has_news(mirror, &needed))
            hold_fetch(sight.place, &ahead);
    byte_set_free(&needed);
    byte_set_free(&ahead);
}

static void look_at(uint64_t begin, uint64_t end)
{
    sight.is_coarse |= sight.read.count > MOST_EXACT_RANGES;
    if (sight.read.count >= MOST_RANGES)
        sight_consulted();
    if (sight.is_coarse) {
        begin -= begin % PAGE;
        end = roundup(end, PAGE);
    }
    if (begin >= end || note_read(begin, end))
        return;
    struct box range = box_of_range(NULL, begin, end);
    parcels_claim(sight.place, &range, 1);
    if (residence_may_have_news(begin, end))
        fetch(begin, end);
}

static bool read_latest(void *to, uint64_t address, size_t bytes)
{
    look_at(address, address + bytes);
    return peek(to, address, bytes);
}

static bool read_latest_valid(void *to, uint64_t address, size_t bytes)
{
    look_at(address, address + bytes);
    return read_directly(to, address, bytes);
}

static bool is_same_scan(const struct scan *one, const struct scan *other)
{
    return one->origin == other->origin && one->step == other->step && one->begin == other->begin &&
           one->end == other->end && one->bytes == other->bytes && one->is_float == other->is_float;
}

static void free_scans(struct known_scan **link)
{
    for (struct known_scan *known; (known = *link); free(known))
        *link = known->next;
}

static void remember(const struct scan *scan)
{
    struct known_scan *known = new_zeroed(1, sizeof *known), **link = &sight.scans;
    *known = (struct known_scan){*scan, sight.scans};
    sight.scans = known;
    for (unsigned i = 0; *link && i < MOST_SCANS; i++)
        link = &(*link)->next;
    free_scans(link);
    /* A kernel that writes here must now say so again. */
    residence_note_change();
}

static bool scan_once(struct scan *scan)
{
    for (const struct known_scan *known = sight.scans; known; known = known->next)
        if (is_same_scan(&known->scan, scan)) {
            *scan = known->scan;
            return true;
        }
    if (!scanning_run(scan))
        return false;
    remember(scan);
    return true;
}

static bool scan_latest(struct scan *scan)
{
    look_at(scan->begin, scan->end);
    return scan_once(scan);
}

bool sight_scan_afresh(struct scan *scan)
{
    if (hold_matters())
        look_at(scan->begin, scan->end);
    return scanning_run(scan);
}

static const struct plan_memory lasting_memory = {peek, read_directly, scan_once};
static const struct plan_memory latest_memory = {read_latest, read_latest_valid, scan_latest};

static void forget_reads(void)
{
    free(sight.read.items);
    sight.read = (struct box_list){0};
}

const struct plan_memory *sight_begin(const char *place, bool lasts)
{
    if (!hold_matters())
        return lasts ? &lasting_memory : &plain_memory;
    /* Ending the hold frees the record of what was read. */
    residence_of_thread()->hold.is_active = true;
    sight.place = place;
    sight.is_coarse = false;
    forget_reads();
    byte_set_free(&sight.consulted);
    return &latest_memory;
}

const struct byte_set *sight_consulted(void)
{
    byte_set_add_ranges(&sight.consulted, sight.read);
    sight.read = (struct box_list){0};
    return &sight.consulted;
}

static void stop_watching(void)
{
    byte_set_free(&sight.watched);
    sight.epoch++;
}

uint64_t sight_watch(void)
{
    const struct byte_set *consulted = sight_consulted();
    if (!byte_set_covers(&sight.watched, consulted)) {
        if (sight.watched.count > MOST_WATCHED_SEGMENTS + 4 * consulted->count)
            stop_watching();
        byte_set_add(&sight.watched, consulted);
    }
    return sight.epoch;
}

uint64_t sight_epoch(void)
{
    return sight.epoch;
}

static struct known_scan *take_scans(bool (*is_taken)(const struct byte_set *bytes,
                                                      const struct byte_set *scanned),
                                     const struct byte_set *bytes)
{
    struct known_scan *taken = NULL;
    for (struct known_scan **link = &sight.scans, *known; (known = *link);) {
        struct byte_set scanned = byte_set_of_range(known->scan.begin, known->scan.end);
        if (is_taken(bytes, &scanned)) {
            *link = known->next;
            known->next = taken;
            taken = known;
        } else {
            link = &known->next;
        }
        byte_set_free(&scanned);
    }
    return taken;
}

bool sight_remembers(void)
{
    return sight.scans || sight.watched.count > 0;
}

void sight_forget(const struct byte_set *written)
{
    struct known_scan *outdated = take_scans(byte_set_meets, written);
    free_scans(&outdated);
    if (byte_set_meets(&sight.watched, written))
        stop_watching();
}

void sight_clear(void)
{
    free_scans(&sight.scans);
    forget_reads();
    byte_set_free(&sight.consulted);
    stop_watching();
}

struct known_scan *sight_take_scans(const struct byte_set *bytes)
{
    return take_scans(byte_set_covers, bytes);
}

void sight_adopt_scans(struct known_scan *scans)
{
    struct known_scan **link = &sight.scans;
    while (*link)
        link = &(*link)->next;
    *link = scans;
}
