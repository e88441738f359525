/* Exact sets of addresses. A strided pattern takes no more room or time than one of its periods. */
#ifndef ACCEL_BYTE_SET_H
#define ACCEL_BYTE_SET_H

#include "libgomp-offload/box.h"

/* A zeroed one is empty. Functions that return a set give it to the caller to free. */
struct byte_set {
    struct segment *segments;
    size_t count;
};

void byte_set_free(struct byte_set *set);
struct byte_set byte_set_of_range(uint64_t begin, uint64_t end);

void byte_set_add(struct byte_set *set, const struct byte_set *other);
void byte_set_add_box(struct byte_set *set, const struct box *box);
/* Takes the list, whose ranges may be in any order. */
void byte_set_add_ranges(struct byte_set *set, struct box_list ranges);
/* Returns whether that changed the set. */
bool byte_set_remove(struct byte_set *set, const struct byte_set *other);

struct byte_set byte_set_common(const struct byte_set *one, const struct byte_set *other);
struct byte_set byte_set_without(const struct byte_set *one, const struct byte_set *other);
struct byte_set byte_set_within(const struct byte_set *set, uint64_t begin, uint64_t end);

bool byte_set_meets(const struct byte_set *one, const struct byte_set *other);
bool byte_set_meets_range(const struct byte_set *set, uint64_t begin, uint64_t end);
bool byte_set_covers(const struct byte_set *set, const struct byte_set *part);

/* The first address, and the one after the last. Both are 0 for an empty set. */
uint64_t byte_set_begin(const struct byte_set *set);
uint64_t byte_set_end(const struct byte_set *set);
uint64_t byte_set_size(const struct byte_set *set);

/* Disjoint boxes with no names. The caller frees the list's items. */
struct box_list byte_set_boxes(const struct byte_set *set);

#endif
