/* What compiled objects hold and call. Objects outlive releases: raise ACCEL_ABI_VERSION for any
   change to what has been released, and keep reading the older layouts. */
#ifndef ACCEL_ABI_H
#define ACCEL_ABI_H

#include <stdint.h>

#define ACCEL_ABI_VERSION 1

/* A loop's variables pass through 64-bit slots: integers and pointers extended to 64 bits, a
   double as its bits, a float as its bits in the low half.

   A chunk runs `count` iterations of the outer loop from the state in `slots`, and leaves the
   scalars that it wrote there. */
typedef void accel_chunk(uint64_t *slots, uint64_t count);

/* One marked loop. The plugin emits these as writable static data. */
struct accel_loop {
    uint32_t version; /* first in every version */
    uint32_t line;
    const char *file;
    const char *name;
    /* The analysed loop as AIR text. Null, with `refusal` saying why, for a loop that can only run
       sequentially. */
    const char *air;
    const char *refusal;
    accel_chunk *chunk;
    uint64_t slot_count;
    uint64_t local_bytes; /* a bound on the chunk's variables, with those of its callees */
    void *state;          /* null at first; the runtime's own */
};

/* A routine. Its symbol is the function's with this prefix, and as weak and as visible. */
#define ACCEL_ROUTINE_PREFIX "__accel_routine_"
struct accel_routine {
    uint64_t version;   /* first in every version */
    void (*code)(void); /* this very definition, whichever one the function's symbol leads to */
    const char *signature;
    const char *air; /* null, with `refusal` saying why, if it breaks the rules */
    const char *refusal;
    const uint64_t *slots;
    uint64_t slot_count;
    uint64_t local_bytes;
};

/* What a caller knows of a routine. Its address is in a slot of the loop or routine that calls. */
struct accel_import {
    const struct accel_routine *routine; /* a weak reference */
    void (*code)(void);                  /* what the host calls */
    const char *signature;
};

enum accel_outcome {
    ACCEL_RUN_INLINE,     /* the caller runs the original loop; the slots are unchanged */
    ACCEL_DONE,           /* the loop has run, and the slots hold the final values */
    ACCEL_RUN_AND_REPORT, /* as the first, and then the caller calls accel_inline_done */
};

/* `enabled` is the `if` clause, else 1. `device` is the `device` clause, else null. Returns an
   enum accel_outcome. A loop with no AIR may skip accel_inline_done by leaving early.

   If `keeps` is 0, the launch ends the thread's hold; otherwise the caller must follow abi-hold.h.
   Memory is made ready for an inline run, unless the loop has no AIR: it is then host code.

   `hold` is &accel_hold, which a program finds sooner than a library can. */
struct accel_hold;
int accel_launch(struct accel_loop *loop, uint64_t *slots, int enabled, const char *device,
                 int keeps, struct accel_hold *hold);
void accel_inline_done(struct accel_loop *loop);

#endif
