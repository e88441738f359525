/* A set is a sorted list of segments. Each is solid, or repeats a pattern that is itself a set.
   Combining two sets works out one common period of each piece, and repeats that. */
#include "libgomp-offload/residence/byte-set.h"

#include "libgomp-offload/support.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

struct segment {
    uint64_t begin, end;
    uint64_t period;         /* 0 if it is solid; otherwise it has at least two whole ones */
    struct byte_set pattern; /* offsets within a period: neither none nor all */
};

/* Truth tables. Bit 2a + b tells of a byte that is in the first set if a, and the second if b. */
enum rule { WITHOUT = 4, COMMON = 8, EITHER = 14 };

/* A set whose addresses are all `shift` further on. */
struct view {
    const struct segment *segments;
    size_t count;
    uint64_t shift;
};

/* What a view has at some address: a segment or none, up to `until`. */
struct cover {
    struct view view; /* of that segment alone */
    uint64_t period, until;
};

static struct view view_of(const struct byte_set *set, uint64_t shift)
{
    return (struct view){set->segments, set->count, shift};
}

void byte_set_free(struct byte_set *set)
{
    if (!set->segments)
        return;
    for (size_t i = 0; i < set->count; i++)
        if (set->segments[i].period)
            byte_set_free(&set->segments[i].pattern);
    free(set->segments);
    *set = (struct byte_set){0};
}

static void push(struct byte_set *set, struct segment segment)
{
    enum { FIRST_ROOM = 4 };
    if (set->count == 0 || set->count >= FIRST_ROOM)
        set->segments = make_room(set->segments, MAX(set->count, FIRST_ROOM / 2), sizeof segment);
    set->segments[set->count++] = segment;
}

static void append_range(struct byte_set *set, uint64_t begin, uint64_t end)
{
    struct segment *last = set->count ? &set->segments[set->count - 1] : NULL;
    if (last && !last->period && last->end == begin)
        last->end = end;
    else if (begin < end)
        push(set, (struct segment){.begin = begin, .end = end});
}

/* Takes the pattern. */
static void append_repeats(struct byte_set *set, uint64_t begin, uint64_t count, uint64_t period,
                           struct byte_set pattern)
{
    uint64_t size = byte_set_size(&pattern), end = begin + count * period;
    if (size > 0 && size < period) {
        push(set, (struct segment){begin, end, period, pattern});
        return;
    }
    byte_set_free(&pattern);
    if (size > 0)
        append_range(set, begin, end);
}

static void shift_set(struct byte_set *set, uint64_t shift)
{
    for (size_t i = 0; i < set->count; i++) {
        set->segments[i].begin += shift;
        set->segments[i].end += shift;
    }
}

/* How many segments end at or before an address. */
static size_t count_before(struct view view, uint64_t address)
{
    size_t low = 0, high = view.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (view.segments[middle].end + view.shift <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct cover cover_at(struct view view, uint64_t address)
{
    size_t passed = count_before(view, address);
    if (passed == view.count)
        return (struct cover){.until = UINT64_MAX};
    const struct segment *next = &view.segments[passed];
    if (next->begin + view.shift > address)
        return (struct cover){.until = next->begin + view.shift};
    return (struct cover){{next, 1, view.shift}, next->period, next->end + view.shift};
}

static bool holds(unsigned rule, bool in_one, bool in_other)
{
    return rule >> (2 * in_one + in_other) & 1;
}

static unsigned swapped(unsigned rule)
{
    return (rule & 9) | (rule & 2) << 1 | (rule & 4) >> 1;
}

static uint64_t common_period(uint64_t one, uint64_t other)
{
    uint64_t divisor = one, multiple;
    for (uint64_t rest = other; rest > 0;) {
        uint64_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return __builtin_mul_overflow(one, MAX(other / divisor, 1), &multiple) ? UINT64_MAX : multiple;
}

static uint64_t phase_at(const struct cover *cover, uint64_t address)
{
    return (address - cover->view.segments->begin - cover->view.shift) % cover->period;
}

static void combine(struct byte_set *out, struct view one, struct view other, uint64_t low,
                    uint64_t high, unsigned rule);

/* Takes the periods of `one` singly. */
static void unroll(struct byte_set *out, const struct cover *one, const struct cover *other,
                   uint64_t low, uint64_t high, unsigned rule)
{
    for (uint64_t start = low - phase_at(one, low); start < high; start += one->period)
        combine(out, view_of(&one->view.segments->pattern, start), other->view, MAX(low, start),
                MIN(high, start + one->period), rule);
}

/* `one` has the longer period. */
static void combine_covers(struct byte_set *out, const struct cover *one, const struct cover *other,
                           uint64_t low, uint64_t high, unsigned rule)
{
    bool in_other = other->view.count;
    if (!one->period ||
        (!other->period && holds(rule, false, in_other) == holds(rule, true, in_other))) {
        if (holds(rule, one->view.count, in_other))
            append_range(out, low, high);
        return;
    }
    uint64_t period = common_period(one->period, other->period);
    uint64_t first = MIN(high, low + (one->period - phase_at(one, low)) % one->period);
    uint64_t count = (high - first) / period;
    if (count >= 2) {
        struct byte_set pattern = {0};
        unroll(out, one, other, low, first, rule);
        unroll(&pattern, one, other, first, first + period, rule);
        shift_set(&pattern, -first);
        append_repeats(out, first, count, period, pattern);
        low = first + count * period;
    }
    unroll(out, one, other, low, high, rule);
}

/* Appends what the rule gives from `low` up to `high`. */
static void combine(struct byte_set *out, struct view one, struct view other, uint64_t low,
                    uint64_t high, unsigned rule)
{
    while (low < high) {
        struct cover first = cover_at(one, low), second = cover_at(other, low);
        uint64_t until = MIN(high, MIN(first.until, second.until));
        if (first.period >= second.period)
            combine_covers(out, &first, &second, low, until, rule);
        else
            combine_covers(out, &second, &first, low, until, swapped(rule));
        low = until;
    }
}

/* Most sets are a few ranges, which need none of the above. */
enum { FEW_SEGMENTS = 16 };

static bool is_plain(const struct byte_set *set)
{
    size_t solid = 0;
    while (solid < MIN(set->count, FEW_SEGMENTS) && !set->segments[solid].period)
        solid++;
    return solid == set->count;
}

/* Bounds are numbered in order, so that a set's bytes lie after the even ones. */
static uint64_t bound_of(const struct byte_set *set, size_t number)
{
    if (number / 2 == set->count)
        return UINT64_MAX;
    return number % 2 ? set->segments[number / 2].end : set->segments[number / 2].begin;
}

static struct byte_set combined_plain(const struct byte_set *one, const struct byte_set *other,
                                      uint64_t low, uint64_t high, enum rule rule)
{
    struct byte_set out = {0};
    for (size_t first = 0, second = 0; low < high;) {
        uint64_t next = bound_of(one, first), other_next = bound_of(other, second);
        uint64_t until = MIN(high, MIN(next, other_next));
        if (until > low && holds(rule, first % 2, second % 2))
            append_range(&out, low, until);
        low = MAX(low, until);
        first += next == until;
        second += other_next == until;
    }
    return out;
}

static struct byte_set combined(const struct byte_set *one, const struct byte_set *other,
                                uint64_t low, uint64_t high, enum rule rule)
{
    struct byte_set out = {0};
    if (low >= high)
        return out;
    if (is_plain(one) && is_plain(other))
        return combined_plain(one, other, low, high, rule);
    combine(&out, view_of(one, 0), view_of(other, 0), low, high, rule);
    return out;
}

static void replace(struct byte_set *set, struct byte_set replacement)
{
    byte_set_free(set);
    *set = replacement;
}

uint64_t byte_set_begin(const struct byte_set *set)
{
    return set->count ? set->segments->begin + byte_set_begin(&set->segments->pattern) : 0;
}

uint64_t byte_set_end(const struct byte_set *set)
{
    const struct segment *last = set->count ? &set->segments[set->count - 1] : NULL;
    return last ? last->end - last->period + byte_set_end(&last->pattern) : 0;
}

uint64_t byte_set_size(const struct byte_set *set)
{
    uint64_t size = 0;
    for (size_t i = 0; i < set->count; i++) {
        const struct segment *segment = &set->segments[i];
        uint64_t width = segment->end - segment->begin;
        size +=
            segment->period ? width / segment->period * byte_set_size(&segment->pattern) : width;
    }
    return size;
}

struct byte_set byte_set_of_range(uint64_t begin, uint64_t end)
{
    struct byte_set set = {0};
    append_range(&set, begin, end);
    return set;
}

/* The ends of the segments, unlike those of the bytes, leave patterns whole. */
static uint64_t first_bound(const struct byte_set *set)
{
    return set->count ? set->segments->begin : UINT64_MAX;
}

static uint64_t last_bound(const struct byte_set *set)
{
    return set->count ? set->segments[set->count - 1].end : 0;
}

struct byte_set byte_set_common(const struct byte_set *one, const struct byte_set *other)
{
    return combined(one, other, MAX(first_bound(one), first_bound(other)),
                    MIN(last_bound(one), last_bound(other)), COMMON);
}

static bool lies_in_one_solid(const struct byte_set *set, const struct byte_set *part)
{
    if (part->count == 0)
        return true;
    struct cover cover = cover_at(view_of(set, 0), first_bound(part));
    return cover.view.count && !cover.period && cover.until >= last_bound(part);
}

struct byte_set byte_set_without(const struct byte_set *one, const struct byte_set *other)
{
    if (lies_in_one_solid(other, one))
        return (struct byte_set){0};
    return combined(one, other, first_bound(one), last_bound(one), WITHOUT);
}

struct byte_set byte_set_within(const struct byte_set *set, uint64_t begin, uint64_t end)
{
    /* Cutting off no more than the empty end of a period would split the pattern for nothing. */
    struct cover last = cover_at(view_of(set, 0), end);
    if (last.period &&
        byte_set_end(&(struct byte_set){(struct segment *)last.view.segments, 1}) <= end)
        end = last.until;
    return combined(set, &(struct byte_set){0}, begin, end, WITHOUT);
}

static bool has_any(struct byte_set set)
{
    bool any = set.count > 0;
    byte_set_free(&set);
    return any;
}

/* Solid segments, the usual kind, are compared without building a set. */
bool byte_set_meets(const struct byte_set *one, const struct byte_set *other)
{
    size_t i = count_before(view_of(one, 0), first_bound(other));
    for (size_t j = 0; i < one->count && j < other->count;) {
        const struct segment *first = &one->segments[i], *second = &other->segments[j];
        if (first->end <= second->begin)
            i++;
        else if (second->end <= first->begin)
            j++;
        else
            return (!first->period && !second->period) || has_any(byte_set_common(one, other));
    }
    return false;
}

bool byte_set_meets_range(const struct byte_set *set, uint64_t begin, uint64_t end)
{
    return has_any(byte_set_within(set, begin, end));
}

bool byte_set_covers(const struct byte_set *set, const struct byte_set *part)
{
    return !has_any(byte_set_without(part, set));
}

/* What happens at each step while the host fills an array row by row. */
static bool trim_front(struct segment *first, const struct byte_set *other)
{
    const struct segment *cut = other->segments;
    if (other->count > 1 || cut->period || first->period || cut->begin > first->begin ||
        cut->end >= first->end)
        return false;
    first->begin = cut->end;
    return true;
}

/* Puts the segments of `part`, which it takes, in place of `count` of the set's. */
static void splice(struct byte_set *set, size_t first, size_t count, struct byte_set part)
{
    size_t following = set->count - first - count;
    for (size_t i = first; i < first + count; i++)
        byte_set_free(&set->segments[i].pattern);
    for (size_t i = count; i < part.count; i++)
        push(set, (struct segment){0});
    struct segment *place = set->segments + first;
    memmove(place + part.count, place + count, following * sizeof *place);
    for (size_t i = 0; i < part.count; i++)
        place[i] = part.segments[i];
    set->count = first + part.count + following;
    free(part.segments);
}

/* Only the segments that are met are made anew, so that many small cuts take linear time. */
static void cut_out(struct byte_set *set, const struct byte_set *other)
{
    size_t first = count_before(view_of(set, 0), first_bound(other));
    size_t end = MIN(set->count, count_before(view_of(set, 0), last_bound(other)) + 1);
    struct byte_set met = {set->segments + first, end - first};
    splice(set, first, met.count, byte_set_without(&met, other));
}

bool byte_set_remove(struct byte_set *set, const struct byte_set *other)
{
    if (last_bound(set) <= first_bound(other) || last_bound(other) <= first_bound(set))
        return false;
    if (trim_front(set->segments, other))
        return true;
    if (is_plain(set) && is_plain(other)) {
        uint64_t size = byte_set_size(set);
        replace(set, byte_set_without(set, other));
        return byte_set_size(set) < size;
    }
    bool meets = byte_set_meets(set, other);
    if (meets)
        cut_out(set, other);
    return meets;
}

/* What is added is first taken out, so that filling holes leaves no seams. */
void byte_set_add(struct byte_set *set, const struct byte_set *other)
{
    if (other->count == 0)
        return;
    if (is_plain(set) && is_plain(other)) {
        replace(set, combined_plain(set, other, 0, UINT64_MAX, EITHER));
        return;
    }
    if (lies_in_one_solid(set, other))
        return;
    if (last_bound(set) <= first_bound(other)) {
        combine(set, view_of(other, 0), (struct view){0}, first_bound(other), last_bound(other),
                EITHER);
        return;
    }
    byte_set_remove(set, other);
    replace(set, combined(set, other, MIN(first_bound(set), first_bound(other)),
                          MAX(last_bound(set), last_bound(other)), EITHER));
}

/* Of a set that starts at 0. Takes it. */
static struct byte_set repeated(struct byte_set set, struct box_axis axis)
{
    struct byte_set out = {0};
    if (byte_set_end(&set) <= axis.pitch)
        append_repeats(&out, 0, axis.count, axis.pitch,
                       combined(&set, &(struct byte_set){0}, 0, axis.pitch, WITHOUT));
    else
        for (uint64_t done = 1; done < axis.count; done += MIN(done, axis.count - done)) {
            const struct byte_set *copies = out.count ? &out : &set;
            struct byte_set doubled = {0};
            combine(&doubled, view_of(copies, 0),
                    view_of(copies, MIN(done, axis.count - done) * axis.pitch), 0, UINT64_MAX,
                    EITHER);
            replace(&out, doubled);
        }
    byte_set_free(&set);
    return out;
}

void byte_set_add_box(struct byte_set *set, const struct box *box)
{
    struct byte_set added = byte_set_of_range(0, box->width);
    for (unsigned i = 0; i < box->axis_count; i++)
        added = repeated(added, box->axes[i]);
    shift_set(&added, box->start);
    if (set->count == 0) {
        replace(set, added);
        return;
    }
    byte_set_add(set, &added);
    byte_set_free(&added);
}

/* In order, each addition only appends. */
void byte_set_add_ranges(struct byte_set *set, struct box_list ranges)
{
    struct byte_set all = {0};
    box_list_merge(&ranges);
    for (unsigned i = 0; i < ranges.count; i++)
        byte_set_add_box(&all, &ranges.items[i]);
    byte_set_add(set, &all);
    byte_set_free(&all);
    free(ranges.items);
}

/* `outer` has the start and the axes of the repeats around the set, outermost first. */
static void list_boxes(struct box_list *list, const struct byte_set *set, struct box outer)
{
    for (size_t i = 0; i < set->count; i++) {
        const struct segment *segment = &set->segments[i];
        struct box box = outer;
        box.start += segment->begin;
        box.width = segment->end - segment->begin;
        if (!segment->period) {
            for (unsigned axis = 0; axis < box.axis_count; axis++)
                box.axes[axis] = outer.axes[box.axis_count - 1 - axis];
            box_list_append(list, box);
        } else if (box.axis_count < BOX_MAX_AXES) {
            box.axes[box.axis_count++] =
                (struct box_axis){box.width / segment->period, segment->period};
            list_boxes(list, &segment->pattern, box);
        } else {
            for (; box.start < outer.start + segment->end; box.start += segment->period)
                list_boxes(list, &segment->pattern, box);
        }
    }
}

struct box_list byte_set_boxes(const struct byte_set *set)
{
    struct box_list list = {0};
    list_boxes(&list, set, (struct box){0});
    box_list_merge(&list);
    return list;
}
