/* What a call does to memory, as far as a hold must know. */
#ifndef ACCEL_PLUGIN_HOLD_CALLS_H
#define ACCEL_PLUGIN_HOLD_CALLS_H

#include "plugin/middle/gimple.h"

namespace accel
{

enum class call_kind {
    unseen,         /* it may do anything, or never come back */
    defined,        /* its very body is in this file */
    bounded,        /* it touches the effect's ranges, if any, and nothing else of the program's */
    reads_anything, /* the same, but it may also read whatever it likes */
    clock,          /* bounded, but kernels must have finished */
    copy,           /* memmove and its like: the ranges are the target and the source */
    fill,           /* memset and its like: the range is the target */
    allocates,      /* calloc: it writes the block that it returns */
    reallocates,    /* its first argument is a block from malloc */
    frees,          /* likewise */
};

/* The trees are GENERIC, in terms of the call's arguments. */
struct byte_range {
    tree address, bytes; /* `bytes` is null for a string that is read to its end */
    int access;          /* of enum accel_access */
};

/* It leaves out the call's left side, and the aggregates that it is passed by value. */
struct call_effect {
    call_kind kind;
    std::vector<byte_range> ranges;
};

call_effect effect_of(const gcall *call);

/* The function whose body a call is sure to run, or null. */
function *defined_callee(const gcall *call);
/* The same, unless the dynamic linker finds another definition first. */
function *likely_callee(const gcall *call);

} // namespace accel

#endif
