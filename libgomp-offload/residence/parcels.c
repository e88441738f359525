#include "libgomp-offload/residence/parcels.h"

#include "libgomp-offload/process.h"
#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/residence/sight.h"
#include "libgomp-offload/support.h"

#include <stdlib.h>

struct parcel {
    uint64_t begin, end;
    const struct residence *owner; /* which then has the contents; null while it is parked */
    struct holdings contents;
    struct known_scan *scans;
    struct parcel *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t was_parked = PTHREAD_COND_INITIALIZER;
struct parcel *_Atomic all_parcels;

/* A forked child cannot reach its parent's devices. */
bool parcels_exist(void)
{
    return all_parcels && !process_lost_threads();
}

static struct parcel *add_parcel(uint64_t begin, uint64_t end, const struct residence *owner)
{
    struct parcel *parcel = new_zeroed(1, sizeof *parcel);
    *parcel = (struct parcel){begin, end, owner, .next = all_parcels};
    all_parcels = parcel;
    return parcel;
}

static bool is_wanted(const struct parcel *parcel, const struct box *ranges, unsigned count)
{
    for (const struct box *range = ranges; range < ranges + count; range++)
        if (parcel->begin < box_end(range) && range->start < parcel->end)
            return parcel->owner != residence_of_thread();
    return false;
}

static bool must_wait(const struct box *ranges, unsigned count)
{
    for (const struct parcel *parcel = all_parcels; parcel; parcel = parcel->next)
        if (parcel->owner && is_wanted(parcel, ranges, count))
            return true;
    return false;
}

static struct mirror *find_rival(const struct mirror *arriving)
{
    EACH_MIRROR(mirror, residence_of_thread()->holdings.mirrors)
        if (mirror->device == arriving->device && !mirror->is_fixed && !arriving->is_fixed &&
            mirror_overlaps(mirror, arriving->begin, arriving->end))
            return mirror;
    return NULL;
}

/* Mirrors may reach beyond their contents, and so into one that arrives. */
static void unpack(const char *place, struct parcel *parcel)
{
    struct holdings *own = &residence_of_thread()->holdings, *contents = &parcel->contents;
    EACH_MIRROR(mirror, contents->mirrors) {
        for (struct mirror *rival; (rival = find_rival(mirror));)
            hold_evict(place, rival);
        mirror->last_used = 0;
        mirror_list_append(&own->mirrors, mirror);
    }
    byte_set_add(&own->kept, &contents->kept);
    byte_set_add(&own->inherited, &contents->kept);
    byte_set_add(&own->undefined, &contents->undefined);
    sight_adopt_scans(parcel->scans);
    free(contents->mirrors.items);
    byte_set_free(&contents->kept);
    byte_set_free(&contents->undefined);
    *parcel =
        (struct parcel){parcel->begin, parcel->end, residence_of_thread(), .next = parcel->next};
    residence_note_change();
}

static void claim_and_stay_locked(const char *place, const struct box *ranges, unsigned count)
{
    pthread_mutex_lock(&lock);
    if (must_wait(ranges, count)) {
        pthread_mutex_unlock(&lock);
        hold_release(place);
        pthread_mutex_lock(&lock);
        while (must_wait(ranges, count))
            pthread_cond_wait(&was_parked, &lock);
    }
    for (struct parcel *parcel = all_parcels; parcel; parcel = parcel->next)
        if (is_wanted(parcel, ranges, count))
            unpack(place, parcel);
}

void parcels_claim(const char *place, const struct box *ranges, unsigned count)
{
    if (!parcels_exist())
        return;
    claim_and_stay_locked(place, ranges, count);
    pthread_mutex_unlock(&lock);
}

/* Any new ones go in first, so that the list never seems empty to a thread without the lock. */
static void remove_own_parcels(const struct byte_set *spared)
{
    struct parcel *left = NULL, **last = &left;
    for (struct parcel *parcel = all_parcels, *next; parcel; parcel = next) {
        next = parcel->next;
        if (parcel->owner == residence_of_thread() &&
            !byte_set_meets_range(spared, parcel->begin, parcel->end)) {
            free(parcel);
        } else {
            *last = parcel;
            last = &parcel->next;
        }
    }
    *last = NULL;
    all_parcels = left;
    pthread_cond_broadcast(&was_parked);
}

static bool is_announced(const struct box *range)
{
    for (const struct parcel *parcel = all_parcels; parcel; parcel = parcel->next)
        if (parcel->begin <= range->start && box_end(range) <= parcel->end)
            return true;
    return range->width == 0;
}

/* Before more are added, those that keep nothing go, so that ranges that move do not pile up. */
void parcels_reserve(const char *place, const struct box *ranges, unsigned count)
{
    unsigned announced = 0;
    claim_and_stay_locked(place, ranges, count);
    while (announced < count && is_announced(&ranges[announced]))
        announced++;
    if (announced < count) {
        remove_own_parcels(&residence_of_thread()->holdings.kept);
        for (const struct box *range = ranges; range < ranges + count; range++)
            if (!is_announced(range))
                add_parcel(range->start, box_end(range), residence_of_thread());
    }
    pthread_mutex_unlock(&lock);
    residence_of_thread()->hold.is_active = true;
}

static void pack(struct holdings *own, const struct box *extent)
{
    struct parcel *parcel = add_parcel(extent->start, box_end(extent), NULL);
    parcel->contents.kept = byte_set_within(&own->kept, parcel->begin, parcel->end);
    parcel->contents.undefined = byte_set_within(&own->undefined, parcel->begin, parcel->end);
    parcel->scans = sight_take_scans(&parcel->contents.kept);
    EACH_MIRROR(mirror, own->mirrors)
        if (mirror_overlaps(mirror, parcel->begin, parcel->end))
            mirror_list_append(&parcel->contents.mirrors, mirror);
}

static void add_span(struct byte_set *spans, uint64_t begin, uint64_t end)
{
    struct box span = box_of_range(NULL, begin, end);
    byte_set_add_box(spans, &span);
}

/* Whatever overlaps or touches goes in one parcel, and so do many pieces, such as rows. */
static struct box_list find_extents(const struct holdings *own)
{
    enum { MOST_PARCELS = 256 };
    struct byte_set spans = {0};
    if (own->kept.count > MOST_PARCELS) {
        spans = byte_set_of_range(byte_set_begin(&own->kept), byte_set_end(&own->kept));
    } else {
        struct box_list boxes = byte_set_boxes(&own->kept);
        for (unsigned i = 0; i < boxes.count; i++)
            add_span(&spans, boxes.items[i].start, box_end(&boxes.items[i]));
        free(boxes.items);
    }
    EACH_MIRROR(mirror, own->mirrors)
        add_span(&spans, mirror->begin, mirror->end);
    struct box_list extents = byte_set_boxes(&spans);
    byte_set_free(&spans);
    return extents;
}

void parcels_park(void)
{
    struct holdings *own = &residence_of_thread()->holdings;
    if (parcels_exist()) {
        struct box_list extents = find_extents(own);
        pthread_mutex_lock(&lock);
        for (unsigned i = 0; i < extents.count; i++)
            pack(own, &extents.items[i]);
        remove_own_parcels(&(struct byte_set){0});
        pthread_mutex_unlock(&lock);
        free(extents.items);
    }
    free(own->mirrors.items);
    byte_set_free(&own->kept);
    byte_set_free(&own->undefined);
    byte_set_free(&own->owed);
    byte_set_free(&own->inherited);
    *own = (struct holdings){0};
}

static bool evict_from(struct channel *channel, struct mirror_list *mirrors,
                       const struct device *device)
{
    EACH_MIRROR(mirror, *mirrors)
        if (mirror->device == device && !mirror->is_fixed) {
            if (!mirror_write_back(mirror, channel, &mirror->current))
                return false;
            mirror_list_remove(mirrors, mirror);
            mirror_free(mirror);
            return true;
        }
    return false;
}

bool parcels_evict_idle(struct channel *channel, const struct device *device)
{
    bool has_evicted = false;
    pthread_mutex_lock(&lock);
    for (struct parcel *parcel = all_parcels; parcel && !has_evicted && !channel->setback->cause;
         parcel = parcel->next)
        has_evicted = evict_from(channel, &parcel->contents.mirrors, device);
    pthread_mutex_unlock(&lock);
    return has_evicted;
}
