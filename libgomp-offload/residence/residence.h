/* Where the latest contents of memory are, as one thread sees it.

   The host has the latest of every byte but those that some mirror has as dirty or unsure, and at
   most one does. Copies are lazy: they happen when a side needs bytes that it lacks. Mirrors on one
   device do not overlap, unless one is fixed. */
#ifndef ACCEL_RESIDENCE_H
#define ACCEL_RESIDENCE_H

#include "libgomp-offload/abi-hold.h"
#include "libgomp-offload/auto/forecast.h"
#include "libgomp-offload/residence/mirror.h"

struct mirror_list {
    struct mirror **items;
    size_t count;
};

/* What can pass from one thread to another; see parcels.h. */
struct holdings {
    struct mirror_list mirrors;
    struct byte_set kept;      /* by directives, so that it outlasts the hold */
    struct byte_set undefined; /* kept, and not worth copying until something writes it */
    /* These two are kept bytes as well, but are emptied when the hold ends. */
    struct byte_set owed;      /* the host is due what a device has of them, with no `update` */
    struct byte_set inherited; /* they came from a parcel */
};

/* Since the last launch; see piecemeal.h. */
struct piece_counts {
    uint64_t moved, written;
};

struct residence {
    struct accel_hold hold;
    struct holdings holdings;
    uint64_t generation; /* grows with any change to the holdings */
    uint64_t clock;      /* grows with each launch */
    bool is_flushed;     /* since the last launch, so the host may read with no announcement */
    struct piece_counts pieces;
    struct ledger ledger;
};

struct residence *residence_of_thread(void);
/* Call after any change to the holdings. It makes the hold active. */
void residence_note_change(void);

/* The list must not change meanwhile. */
#define EACH_MIRROR(item, list)                                                                    \
    for (struct mirror **item##_at = (list).items, **item##_end = item##_at + (list).count,        \
                       *(item);                                                                    \
         item##_at != item##_end && ((item) = *item##_at); item##_at++)

void mirror_list_append(struct mirror_list *list, struct mirror *mirror);
void mirror_list_remove(struct mirror_list *list, const struct mirror *mirror);

static inline bool mirror_overlaps(const struct mirror *mirror, uint64_t begin, uint64_t end)
{
    return mirror->begin < end && begin < mirror->end;
}

bool mirror_overlaps_any(const struct mirror *mirror, const struct box_list *ranges);

/* Whether a device may have written some of these addresses since the host last had them. */
bool residence_may_have_news(uint64_t begin, uint64_t end);

/* Those below that take a channel note its setback if they fail. */

/* Gives the host the latest of these bytes. */
bool residence_fetch(struct channel *channel, const struct byte_set *bytes);
/* The host writes all these bytes, or nothing needs them any more. */
void residence_forget(const struct byte_set *bytes);

enum need { NEED_READ, NEED_UNSURE_READ, NEED_UNSURE_WRITE };

/* Readies bytes of a mirror for a kernel. */
bool residence_supply(struct channel *channel, struct mirror *mirror, const struct byte_set *bytes,
                      enum need need);
/* A kernel writes all of `sure` in the mirror, and perhaps some of `unsure`, which it was supplied.
 */
void residence_commit(struct mirror *mirror, const struct byte_set *sure,
                      const struct byte_set *unsure);

/* Writes a mirror back and frees it. */
bool residence_evict(struct channel *channel, struct mirror *mirror);
/* Frees a mirror that the device has finished with, whatever it has. */
void residence_drop(struct mirror *mirror);

#endif
