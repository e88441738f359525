#include "libgomp-offload/ranges/catalogue.h"

#include "libgomp-offload/ranges/lifetimes.h"
#include "libgomp-offload/support.h"

#include <inttypes.h>
#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Has its own copy of everything, since the directive's object may be unloaded. */
struct listing {
    struct listing *next;
    struct accel_range range;
    struct section section;
    uint64_t begin, end;
    struct dimension dimensions[];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct listing *listings; /* the latest first */
static size_t listing_count, count_after_purge;
static void *names;

static int compare_names(const void *one, const void *other)
{
    return strcmp(one, other);
}

static const char *lasting_name(const char *name)
{
    char **known = tfind(name, &names, compare_names);
    char *copy = known ? *known : new_text("%s", name);
    tsearch(copy, &names, compare_names);
    return copy;
}

/* One that lives only in part goes if later ones, which have `covered`, have that part. */
static bool is_needed(const struct listing *listing, struct byte_set *covered)
{
    const struct byte_set *elements = &listing->section.elements;
    struct byte_set dead = {0};
    byte_set_add(&dead, elements);
    lifetimes_remove_living(&dead);
    struct byte_set living = byte_set_without(elements, &dead);
    bool is_useful = dead.count == 0 || !byte_set_covers(covered, &living);
    byte_set_add(covered, &living);
    byte_set_free(&dead);
    byte_set_free(&living);
    return is_useful;
}

static void remove_listing(struct listing **link)
{
    struct listing *listing = *link;
    *link = listing->next;
    section_free(&listing->section);
    free(listing);
    listing_count--;
}

static void purge(void)
{
    struct byte_set covered = {0};
    for (struct listing **link = &listings; *link;)
        if (is_needed(*link, &covered))
            link = &(*link)->next;
        else
            remove_listing(link);
    byte_set_free(&covered);
    count_after_purge = listing_count;
}

static size_t dimensions_size(const struct section *section)
{
    return section->range->dimension_count * sizeof(struct dimension);
}

static void add_listing(const struct section *section)
{
    struct listing *listing = new_zeroed(1, sizeof *listing + dimensions_size(section));
    listing->range = *section->range;
    listing->range.name = lasting_name(section->range->name);
    listing->section =
        (struct section){&listing->range, section->base, .dimensions = listing->dimensions};
    memcpy(listing->dimensions, section->dimensions, dimensions_size(section));
    byte_set_add(&listing->section.elements, &section->elements);
    listing->begin = byte_set_begin(&section->elements);
    listing->end = byte_set_end(&section->elements);
    listing->next = listings;
    listings = listing;
    listing_count++;
}

static bool is_listed(const struct section *section)
{
    uint64_t begin = byte_set_begin(&section->elements), end = byte_set_end(&section->elements);
    for (const struct listing *listing = listings; listing; listing = listing->next)
        if (listing->begin == begin && listing->end == end &&
            listing->range.dimension_count == section->range->dimension_count &&
            memcmp(listing->dimensions, section->dimensions, dimensions_size(section)) == 0 &&
            strcmp(listing->range.name, section->range->name) == 0)
            return true;
    return false;
}

void catalogue_add(const struct section *section)
{
    enum { SPARE_LISTINGS = 32 };
    pthread_mutex_lock(&lock);
    if (section->elements.count && !is_listed(section)) {
        if (listing_count > 2 * count_after_purge + SPARE_LISTINGS)
            purge();
        add_listing(section);
    }
    pthread_mutex_unlock(&lock);
}

static bool has_byte(const struct listing *listing, uint64_t address)
{
    return listing->begin <= address && address < listing->end &&
           byte_set_meets_range(&listing->section.elements, address, address + 1);
}

bool catalogue_find(uint64_t address, struct catalogue_span *span)
{
    uint64_t begin = UINT64_MAX, end = 0;
    const char *name = NULL;
    bool has_rows = false;
    pthread_mutex_lock(&lock);
    for (const struct listing *listing = listings; listing; listing = listing->next) {
        if (!has_byte(listing, address))
            continue;
        name = name ? name : listing->range.name;
        begin = MIN(begin, listing->begin);
        end = MAX(end, listing->end);
        has_rows |= listing->range.pointer_dimensions != 0;
    }
    pthread_mutex_unlock(&lock);
    if (name)
        *span = (struct catalogue_span){box_of_range(name, begin, end), has_rows};
    return name;
}

char *catalogue_spell(uint64_t address)
{
    char *text = NULL;
    pthread_mutex_lock(&lock);
    for (const struct listing *listing = listings; listing && !text; listing = listing->next)
        if (has_byte(listing, address))
            text = section_spell(&listing->section, address);
    for (const struct listing *listing = listings; listing && !text; listing = listing->next)
        text = section_spell(&listing->section, address);
    pthread_mutex_unlock(&lock);
    return text ? text : new_text("*%#" PRIx64, address);
}
