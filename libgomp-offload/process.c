/* Follows fork and exit. */
#include "libgomp-offload/process.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/single_threaded.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic bool has_driver, is_ending, lost_threads;
static _Atomic unsigned fork_count;
static bool forks_with_threads;
static _Thread_local unsigned runtime_depth;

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

void process_enter_runtime(void)
{
    runtime_depth++;
}

void process_leave_runtime(void)
{
    runtime_depth--;
}

bool process_is_in_runtime(void)
{
    return runtime_depth > 0;
}

void process_give_up_devices(void)
{
    lost_threads = true;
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
