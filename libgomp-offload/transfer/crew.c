/* The threads are the runtime's own rather than libgomp's, which gives none inside the program's
   parallel regions or with OMP_NUM_THREADS=1. They start when first wanted, and sleep when idle. */
#include "libgomp-offload/transfer/crew.h"

#include "libgomp-offload/libgomp.h"
#include "libgomp-offload/support.h"
#include "libgomp-offload/process.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/param.h>

enum { MOST_THREADS = 16 };

struct job {
    void (*task)(void *);
    void *argument;
    unsigned vacancies, helpers;
    struct job *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t has_job = PTHREAD_COND_INITIALIZER, has_left = PTHREAD_COND_INITIALIZER;
static struct job *jobs;
static unsigned hired, wanted;
static cpu_set_t processors;

static void add_place(int place)
{
    int count = omp_get_place_num_procs(place), *ids = new_zeroed((size_t)count, sizeof *ids);
    omp_get_place_proc_ids(place, ids);
    for (int i = 0; i < count; i++)
        CPU_SET(ids[i], &processors);
    free(ids);
}

/* A thread inherits its maker's processors, and OMP_PROC_BIND leaves each thread just one. */
__attribute__((constructor)) static void find_processors(void)
{
    sched_getaffinity(0, sizeof processors, &processors);
    for (int place = 0; place < omp_get_num_places(); place++)
        add_place(place);
}

unsigned crew_size(void)
{
    return (unsigned)MIN(MAX(CPU_COUNT(&processors), 1), MOST_THREADS);
}

static struct job *wait_for_vacancy(void)
{
    for (;; pthread_cond_wait(&has_job, &lock))
        for (struct job *job = jobs; job; job = job->next)
            if (job->vacancies > 0)
                return job;
}

static void *help(void *unused)
{
    pthread_setname_np(pthread_self(), "accel copy");
    sched_setaffinity(0, sizeof processors, &processors);
    pthread_mutex_lock(&lock);
    for (struct job *job; (job = wait_for_vacancy());) {
        job->vacancies--;
        job->helpers++;
        pthread_mutex_unlock(&lock);
        job->task(job->argument);
        pthread_mutex_lock(&lock);
        if (--job->helpers == 0)
            pthread_cond_broadcast(&has_left);
    }
    return unused;
}

static bool hire(void)
{
    sigset_t signals = process_block_signals();
    pthread_t thread;
    bool has_started = pthread_create(&thread, NULL, help, NULL) == 0;
    process_restore_signals(&signals);
    if (has_started)
        pthread_detach(thread);
    return has_started;
}

static void offer(struct job *job)
{
    pthread_mutex_lock(&lock);
    job->next = jobs;
    jobs = job;
    wanted += job->vacancies;
    while (hired < MIN(wanted, crew_size() - 1) && hire())
        hired++;
    pthread_mutex_unlock(&lock);
    pthread_cond_broadcast(&has_job);
}

static void withdraw(struct job *job, unsigned vacancies)
{
    pthread_mutex_lock(&lock);
    struct job **link = &jobs;
    while (*link != job)
        link = &(*link)->next;
    *link = job->next;
    wanted -= vacancies;
    while (job->helpers > 0)
        pthread_cond_wait(&has_left, &lock);
    pthread_mutex_unlock(&lock);
}

void crew_run(void (*task)(void *), void *argument, unsigned threads)
{
    if (threads <= 1) {
        task(argument);
        return;
    }
    struct job job = {task, argument, .vacancies = threads - 1};
    offer(&job);
    task(argument);
    withdraw(&job, threads - 1);
}
