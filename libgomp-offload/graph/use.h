/* What device work reads and writes, which is all that orders it. */
#ifndef ACCEL_USE_H
#define ACCEL_USE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Host addresses whose copies on the device some work reads, and perhaps writes. */
struct use {
    uint64_t begin, end;
    bool writes;
    const char *name;
};

struct uses {
    struct use *items;
    size_t count;
};

static inline bool use_conflicts(const struct use *use, struct uses others)
{
    for (size_t i = 0; i < others.count; i++) {
        const struct use *other = &others.items[i];
        if (use->begin < other->end && other->begin < use->end && (use->writes || other->writes))
            return true;
    }
    return false;
}

static inline bool uses_conflict(struct uses uses, struct uses others)
{
    for (size_t i = 0; i < uses.count; i++)
        if (use_conflicts(&uses.items[i], others))
            return true;
    return false;
}

#endif
