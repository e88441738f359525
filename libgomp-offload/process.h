/* Living in someone else's process, which may fork or be on its way out. */
#ifndef ACCEL_PROCESS_H
#define ACCEL_PROCESS_H

#include <fenv.h>
#include <signal.h>
#include <stdbool.h>

/* Guards the records that a forked child still uses: loops, messages and the profile. Hold it
   briefly, and take no other lock of the runtime's meanwhile. */
void process_lock(void);
void process_unlock(void);

/* Call when a driver has been loaded. */
void process_note_driver(void);

/* Stands first in an entry point, and lasts to the end of its block. Meanwhile the thread cannot be
   cancelled, and arithmetic does not trap. Afterwards errno is as it was. */
#define PROCESS_VISIT struct visit visit __attribute__((cleanup(process_leave))) = process_enter()

struct visit {
    int saved_errno, cancel_state, traps;
    femode_t modes; /* if there are traps */
};

/* The floating-point exceptions that would raise a signal in this thread. */
int process_find_traps(void);

struct visit process_enter(void);
void process_leave(const struct visit *visit);
/* If so, a fork is not the program's, but that of a driver which runs its tools. */
bool process_is_in_runtime(void);

/* Whether dlopen or dlclose has called the program, as for a constructor. Until they return, any
   other thread that loads a library waits. This takes some microseconds. */
bool process_is_in_loader(void);

/* Threads that start between these two leave the program's signals to its own threads. */
sigset_t process_block_signals(void);
void process_restore_signals(const sigset_t *before);

/* Call before saying why the program must end, and then calling exit. Only one thread returns. */
void process_claim_exit(void);

/* Whether it was forked from a process that had threads or drivers. Those are dead here, and every
   lock but the one above may be held for good. */
bool process_lost_threads(void);
unsigned process_count_forks(void);
/* Whether `exit` has got so far that drivers may have shut down. */
bool process_is_ending(void);

#endif
