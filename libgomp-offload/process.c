/* Follows fork and exit. */
#include "libgomp-offload/process.h"

#include "libgomp-offload/support.h"

#include <dlfcn.h>
#include <errno.h>
#include <gnu/lib-names.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/single_threaded.h>
#include <unistd.h>
#include <unwind.h>

enum { EXIT_PATIENCE_SECONDS = 10 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic bool has_driver, is_ending, lost_threads;
static _Atomic unsigned fork_count;
static bool forks_with_threads;
static _Thread_local unsigned runtime_depth;
static struct {
    const char *name;
    uintptr_t address;
} loader_calls[] = {{.name = "dlopen"}, {.name = "dlmopen"}, {.name = "dlclose"}};

void process_lock(void)
{
    pthread_mutex_lock(&lock);
}

void process_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

/* Any thread counts, since the program may have started libgomp's by itself. */
static void before_fork(void)
{
    process_lock();
    fork_count++;
    forks_with_threads = has_driver || !__libc_single_threaded;
}

static void in_child(void)
{
    lost_threads |= forks_with_threads;
    process_unlock();
}

__attribute__((constructor)) static void follow_forks(void)
{
    pthread_atfork(before_fork, process_unlock, in_child);
}

static void note_ending(void)
{
    is_ending = true;
}

/* Exit handlers run last first, so this one precedes those that the driver has just added. */
void process_note_driver(void)
{
    has_driver = true;
    atexit(note_ending);
}

/* On x86, fegetexcept looks at the x87 unit alone. */
int process_find_traps(void)
{
    int traps = MAX(fegetexcept(), 0);
#ifdef __SSE__
    enum { FIRST_MASK_BIT = 7 };
    traps |= (int)(~__builtin_ia32_stmxcsr() >> FIRST_MASK_BIT) & FE_ALL_EXCEPT;
#endif
    return traps;
}

struct visit process_enter(void)
{
    struct visit visit = {errno, .traps = process_find_traps()};
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &visit.cancel_state);
    if (visit.traps) {
        fegetmode(&visit.modes);
        fedisableexcept(visit.traps);
    }
    runtime_depth++;
    return visit;
}

/* On x87, a flag that was left set would trap at the next operation. */
void process_leave(const struct visit *visit)
{
    runtime_depth--;
    if (visit->traps) {
        feclearexcept(visit->traps);
        fesetmode(&visit->modes);
    }
    pthread_setcancelstate(visit->cancel_state, NULL);
    errno = visit->saved_errno;
}

bool process_is_in_runtime(void)
{
    return runtime_depth > 0;
}

/* The names alone might lead to a tool's wrappers, which need leave no frame. */
__attribute__((constructor)) static void find_loader(void)
{
    void *library = dlopen(LIBC_SO, RTLD_LAZY | RTLD_NOLOAD);
    for (size_t i = 0; i < COUNT_OF(loader_calls); i++)
        loader_calls[i].address = (uintptr_t)dlsym(library, loader_calls[i].name);
}

static _Unwind_Reason_Code look_for_loader(struct _Unwind_Context *frame, void *is_found)
{
    for (size_t i = 0; i < COUNT_OF(loader_calls); i++)
        *(bool *)is_found |= _Unwind_GetRegionStart(frame) == loader_calls[i].address;
    return _URC_NO_REASON;
}

/* The C library does not tell who holds its lock, so this goes by the callers. */
bool process_is_in_loader(void)
{
    bool is_found = false;
    _Unwind_Backtrace(look_for_loader, &is_found);
    return is_found;
}

/* A thread raises these itself, or is being profiled. */
sigset_t process_block_signals(void)
{
    static const int own[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPROF, SIGSEGV, SIGSYS, SIGTRAP};
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(own); i++)
        sigdelset(&blocked, own[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    return before;
}

void process_restore_signals(const sigset_t *before)
{
    pthread_sigmask(SIG_SETMASK, before, NULL);
}

/* The others wait, but not for ever, since an exit handler may be waiting for them. */
void process_claim_exit(void)
{
    static atomic_flag is_claimed = ATOMIC_FLAG_INIT;
    static _Thread_local bool is_mine;
    is_mine = is_mine || !atomic_flag_test_and_set(&is_claimed);
    if (is_mine)
        return;
    process_block_signals();
    for (unsigned left = EXIT_PATIENCE_SECONDS; left > 0;)
        left = sleep(left);
    _exit(EXIT_FAILURE);
}

bool process_lost_threads(void)
{
    return lost_threads;
}

unsigned process_count_forks(void)
{
    return fork_count;
}

bool process_is_ending(void)
{
    return is_ending;
}
