/* A hash table whose entries give way when four neighbouring places are taken. */
#include "libgomp-offload/recall.h"

#include "libgomp-offload/residence/sight.h"
#include "libgomp-offload/support.h"
#include "libgomp-offload/program.h"

#include <stdlib.h>
#include <string.h>

enum { PLACE_BITS = 10, PLACES = 1 << PLACE_BITS, WAYS = 4 };

struct entry {
    struct loop *loop;
    struct choice choice;
    struct plan *plan;
    struct launch_facts facts;
    struct preparation *preparation;
    bool has_read_memory;
    uint64_t epoch;
    uint64_t slots[]; /* the shaping ones */
};

static _Thread_local struct {
    struct entry **entries;
    struct entry *lent;
    bool is_lent_dropped;
    unsigned turn;
} table;

static struct entry **find_places(const struct launch *launch)
{
    uint64_t hash = hash_word(0, (uintptr_t)launch->loop);
    VECTOR_EACH(slot, launch->loop->payload.shaping_slots)
        hash = hash_word(hash, launch->slots[*slot]);
    return &table.entries[(hash >> (64 - PLACE_BITS)) & ~(uint64_t)(WAYS - 1)];
}

static bool is_about(const struct entry *entry, const struct launch *launch)
{
    return entry && entry->loop == launch->loop && entry->choice.kind == launch->choice.kind &&
           strcmp(entry->choice.selector, launch->choice.selector) == 0 &&
           payload_has_shaping(&launch->loop->payload, launch->slots, entry->slots);
}

static struct entry **find_entry(const struct launch *launch)
{
    struct entry **places = find_places(launch);
    for (unsigned way = 0; way < WAYS; way++)
        if (is_about(places[way], launch))
            return &places[way];
    return NULL;
}

static void drop(struct entry *entry)
{
    if (entry && entry == table.lent) {
        table.is_lent_dropped = true;
    } else if (entry) {
        offload_discard(entry->preparation);
        loop_give_back_plan(entry->loop, entry->plan);
        free(entry);
    }
}

struct preparation *recall_find(struct launch *launch)
{
    struct entry **place = table.entries && launch->loop->is_parsed ? find_entry(launch) : NULL;
    if (!place)
        return NULL;
    struct entry *entry = *place;
    if ((entry->has_read_memory && entry->epoch != sight_epoch()) ||
        entry->preparation->program->is_given_up ||
        !payload_refresh(&launch->loop->payload, entry->plan, launch->slots)) {
        drop(entry);
        *place = NULL;
        return NULL;
    }
    table.lent = entry;
    launch->plan = entry->plan;
    launch->facts = entry->facts;
    launch->is_surveyed = true;
    return entry->preparation;
}

void recall_return(void)
{
    struct entry *entry = table.lent;
    table.lent = NULL;
    if (table.is_lent_dropped)
        drop(entry);
    table.is_lent_dropped = false;
}

static struct entry **choose_place(const struct launch *launch)
{
    struct entry **places = find_places(launch);
    for (unsigned way = 0; way < WAYS; way++)
        if (!places[way])
            return &places[way];
    return &places[table.turn++ % WAYS];
}

void recall_keep(struct launch *launch, struct preparation *preparation)
{
    const struct payload *payload = &launch->loop->payload;
    struct entry *entry =
        new_zeroed(1, sizeof *entry + payload->shaping_slots.count * sizeof *entry->slots);
    *entry = (struct entry){launch->loop,  launch->choice, launch->plan,
                            launch->facts, preparation,    sight_consulted()->count > 0,
                            sight_watch()};
    payload_copy_shaping(payload, launch->slots, entry->slots);
    if (!table.entries)
        table.entries = new_zeroed(PLACES, sizeof *table.entries);
    struct entry **place = choose_place(launch);
    drop(*place);
    table.lent = *place = entry;
}

void recall_clear(void)
{
    for (unsigned i = 0; table.entries && i < PLACES; i++)
        drop(table.entries[i]);
    free(table.entries);
    table.entries = NULL;
}
