#include "libgomp-offload/ranges/shadow.h"

#include "libgomp-offload/peek.h"
#include "libgomp-offload/process.h"
#include "libgomp-offload/ranges/catalogue.h"
#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/support.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { PAGE_BYTES = 1 << 12 };

struct page {
    uint64_t begin; /* first, so that an address can serve as a key */
    char bytes[PAGE_BYTES];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct byte_set watched;
static void *pages;

static int compare_pages(const void *left, const void *right)
{
    uint64_t one = *(const uint64_t *)left / PAGE_BYTES,
             other = *(const uint64_t *)right / PAGE_BYTES;
    return (one > other) - (one < other);
}

static struct page *find_page(uint64_t address)
{
    struct page **found = tfind(&address, &pages, compare_pages);
    return found ? *found : NULL;
}

/* Is given bytes within one page. Returns an address to stop at, or 0. */
typedef uint64_t visitor(uint64_t address, size_t size);

static uint64_t visit_run(uint64_t address, uint64_t end, visitor *visit)
{
    uint64_t found = 0;
    for (size_t size; address < end && !found; address += size) {
        size = MIN(end - address, PAGE_BYTES - address % PAGE_BYTES);
        found = visit(address, size);
    }
    return found;
}

static uint64_t visit_all(const struct byte_set *bytes, visitor *visit)
{
    uint64_t found = 0;
    struct box_list boxes = byte_set_boxes(bytes);
    for (const struct box *box = boxes.items; box < boxes.items + boxes.count; box++)
        for (uint64_t run = 0, runs = box_count_runs(box); run < runs && !found; run++)
            found = visit_run(box_run_start(box, run), box_run_start(box, run) + box->width, visit);
    free(boxes.items);
    return found;
}

/* Stops at memory that cannot be read. */
static uint64_t remember(uint64_t address, size_t size)
{
    char now[PAGE_BYTES];
    if (!peek(now, address, size))
        return address;
    struct page *page = find_page(address);
    if (!page) {
        page = new_zeroed(1, sizeof *page);
        page->begin = address - address % PAGE_BYTES;
        tsearch(page, &pages, compare_pages);
    }
    memcpy(page->bytes + address % PAGE_BYTES, now, size);
    return 0;
}

static uint64_t free_if_unused(uint64_t address, size_t size)
{
    (void)size;
    struct page *page = find_page(address);
    if (page && !byte_set_meets_range(&watched, page->begin, page->begin + PAGE_BYTES)) {
        tdelete(page, &pages, compare_pages);
        free(page);
    }
    return 0;
}

static uint64_t find_change(uint64_t address, size_t size)
{
    char now[PAGE_BYTES];
    const struct page *page = find_page(address);
    if (!page || !peek(now, address, size))
        return 0;
    const char *before = page->bytes + address % PAGE_BYTES;
    for (size_t i = memcmp(now, before, size) == 0 ? size : 0; i < size; i++)
        if (now[i] != before[i])
            return address + i;
    return 0;
}

/* A forked child keeps nothing, and its lock may be held for good. */
static bool is_wanted(void)
{
    return settings_get()->verify && !process_lost_threads();
}

void shadow_watch(const char *place, const struct byte_set *bytes)
{
    if (!is_wanted())
        return;
    struct byte_set fresh = byte_set_common(bytes, &residence_of_thread()->holdings.kept);
    hold_fetch(place, &fresh);
    pthread_mutex_lock(&lock);
    byte_set_remove(&fresh, &watched);
    uint64_t unreadable = visit_all(&fresh, remember);
    if (!unreadable)
        byte_set_add(&watched, &fresh);
    pthread_mutex_unlock(&lock);
    byte_set_free(&fresh);
    if (unreadable)
        say("%s: a range reaches memory that cannot be read; check its start and length", place);
}

void shadow_drop(const struct byte_set *bytes)
{
    if (!is_wanted())
        return;
    pthread_mutex_lock(&lock);
    struct byte_set dropped = byte_set_common(&watched, bytes);
    byte_set_remove(&watched, &dropped);
    visit_all(&dropped, free_if_unused);
    pthread_mutex_unlock(&lock);
    byte_set_free(&dropped);
}

static void report(struct loop *loop, uint64_t address)
{
    if (!loop_is_news(loop, "a missing update"))
        return;
    char *element = catalogue_spell(address);
    say("%s may read '%s', which the host has changed inside its data range; add "
        "'#pragma accel update device' after that write",
        loop->place, element);
    free(element);
}

/* The loop then gets the host's values, so that one mistake brings one message. */
void shadow_check(struct loop *loop, const struct reach *reach)
{
    if (!is_wanted())
        return;
    pthread_mutex_lock(&lock);
    struct byte_set read = byte_set_common(&watched, &reach->reads);
    uint64_t changed = visit_all(&read, find_change);
    if (changed)
        visit_all(&read, remember);
    pthread_mutex_unlock(&lock);
    if (changed) {
        report(loop, changed);
        residence_forget(&read);
    }
    byte_set_free(&read);
    shadow_drop(&reach->writes);
}

void shadow_watch_results(const struct loop *loop, const struct plan *plan)
{
    struct reach reach = reach_find(plan);
    shadow_watch(loop->place, &reach.writes);
    reach_free(&reach);
}
