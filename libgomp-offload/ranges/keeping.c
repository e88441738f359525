#include "libgomp-offload/ranges/keeping.h"

#include "libgomp-offload/ranges/shadow.h"
#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/residence/sight.h"

static struct holdings *own(void)
{
    return &residence_of_thread()->holdings;
}

static void add_common(struct byte_set *set, const struct byte_set *one,
                       const struct byte_set *other)
{
    struct byte_set common = byte_set_common(one, other);
    byte_set_add(set, &common);
    byte_set_free(&common);
}

/* Adds what devices alone have of `bytes`. */
static void add_news(struct byte_set *set, const struct byte_set *bytes)
{
    EACH_MIRROR(mirror, own()->mirrors) {
        add_common(set, &mirror->dirty, bytes);
        add_common(set, &mirror->unsure, bytes);
    }
}

void keeping_owe_host(const struct byte_set *bytes)
{
    add_news(&own()->owed, bytes);
}

static void leave_undefined(const struct byte_set *fresh, const struct byte_set *scratch)
{
    struct byte_set absent = byte_set_common(fresh, scratch);
    EACH_MIRROR(mirror, own()->mirrors)
        byte_set_remove(&absent, &mirror->current);
    byte_set_add(&own()->undefined, &absent);
    byte_set_free(&absent);
}

/* As far as the program knows, the host has the results of earlier loops. */
void keeping_start(const char *place, const struct byte_set *bytes, const struct byte_set *scratch)
{
    struct byte_set fresh = byte_set_without(bytes, &own()->kept);
    if (fresh.count) {
        keeping_owe_host(&fresh);
        if (scratch->count)
            leave_undefined(&fresh, scratch);
        byte_set_add(&own()->kept, &fresh);
        shadow_watch(place, &fresh);
    }
    byte_set_free(&fresh);
}

void keeping_update_host(const char *place, const struct byte_set *bytes)
{
    hold_fetch(place, bytes);
    shadow_watch(place, bytes);
}

void keeping_update_device(const char *place, const struct byte_set *bytes)
{
    struct byte_set kept = byte_set_common(bytes, &own()->kept);
    struct byte_set owed = byte_set_common(&kept, &own()->owed);
    hold_yield(place, &owed, &kept);
    byte_set_remove(&own()->owed, &owed);
    shadow_drop(&kept);
    shadow_watch(place, &kept);
    byte_set_free(&kept);
    byte_set_free(&owed);
}

/* With that go the arbitrary contents of scratch that nothing wrote. */
static void discard(const struct byte_set *bytes, const struct byte_set *results)
{
    struct byte_set unwanted = byte_set_without(bytes, results), discarded = {0};
    byte_set_remove(&unwanted, &own()->owed);
    add_news(&discarded, &unwanted);
    add_common(&discarded, bytes, &own()->undefined);
    if (discarded.count)
        residence_forget(&discarded);
    byte_set_free(&unwanted);
    byte_set_free(&discarded);
}

static void distrust_mirror(const char *place, struct mirror *mirror, const struct byte_set *bytes)
{
    struct byte_set doubtful = byte_set_without(bytes, &mirror->faithful);
    byte_set_remove(&doubtful, &mirror->dirty);
    hold_fetch(place, &doubtful);
    if (mirror_forget(mirror, &doubtful))
        residence_note_change();
    byte_set_free(&doubtful);
}

/* The host may have written inherited bytes and owed no `update`, if no loop used them again. */
static void distrust_inherited(const char *place, const struct byte_set *bytes)
{
    struct byte_set inherited = byte_set_common(bytes, &own()->inherited);
    if (inherited.count == 0)
        return;
    EACH_MIRROR(mirror, own()->mirrors) {
        struct byte_set copied = byte_set_common(&inherited, &mirror->current);
        distrust_mirror(place, mirror, &copied);
        byte_set_free(&copied);
    }
    sight_forget(&inherited);
    byte_set_remove(&own()->inherited, &inherited);
    byte_set_free(&inherited);
}

void keeping_stop(const char *place, const struct byte_set *bytes, const struct byte_set *results)
{
    struct byte_set kept = byte_set_common(bytes, &own()->kept);
    shadow_drop(&kept);
    discard(&kept, results);
    distrust_inherited(place, &kept);
    if (residence_of_thread()->is_flushed)
        hold_fetch(place, &kept);
    byte_set_remove(&own()->owed, &kept);
    byte_set_remove(&own()->kept, &kept);
    byte_set_free(&kept);
}
