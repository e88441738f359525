/* How compiled host code lets data stay on devices. Part of the ABI, like abi.h.

   A hold is a stretch of one thread's execution in which the compiler accounts for every access to
   memory. It begins with a launch that `keeps`. Until it ends, the latest contents of any byte may
   be on a device alone, and kernels may still be running. A `place` is "file:line", for messages.

   None of these changes errno. One that finds a device lost ends the program. */
#ifndef ACCEL_ABI_HOLD_H
#define ACCEL_ABI_HOLD_H

#include "libgomp-offload/abi.h"

enum { ACCEL_ROUND_DEPTHS = 2 };

struct accel_hold {
    /* While this is 0, all the calls below do nothing, and may be skipped. */
    uint8_t is_active;
    /* The compiler's own. A caller sets it to tell the function that it calls next that the hold
       goes on afterwards. That function clears it. */
    uint8_t is_lent;
    /* A hint, with or without a hold, from the outermost host loop around launches and from any
       inside it: twice the rounds that it has left, plus 1 unless it may end sooner. */
    int64_t rounds[ACCEL_ROUND_DEPTHS];
};

/* While a thread runs chunks, it finds its hold inactive. */
extern __thread struct accel_hold accel_hold;

/* Ends the hold: waits for kernels, writes everything back and drops it. */
void accel_hold_release(const char *place);
/* The host is about to read anything at all, but write nothing. */
void accel_hold_flush(const char *place);
/* Waits for kernels, and copies nothing. */
void accel_hold_wait(const char *place);

enum accel_access {
    ACCEL_READS = 1,
    /* Alone, this says that the old contents are of no more use: every byte is about to be
       written, or was just allocated, or is going out of scope. */
    ACCEL_WRITES = 2,
    /* With the first: the read may well end sooner, so it need not get what a directive keeps. */
    ACCEL_AT_MOST = 4,
};

void accel_hold_access(const void *address, uint64_t bytes, int access, const char *place);
/* Reads a string to its end. It may be null. */
void accel_hold_string(const char *text, const char *place);
/* A block from malloc, or null, has just been made or is about to be resized or freed. Before
   `free`, the access is ACCEL_WRITES. */
void accel_hold_block(void *block, int access, const char *place);

/* In place of memmove and memset. They do the work even with no hold, on a device if the data is
   there. */
void *accel_hold_copy(void *to, const void *from, uint64_t bytes, const char *place);
void *accel_hold_fill(void *to, int value, uint64_t bytes, const char *place);

#endif
