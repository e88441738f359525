#include "libgomp-offload/residence/scanning.h"

#include "libgomp-offload/chunks.h"
#include "libgomp-offload/libgomp.h"
#include "libgomp-offload/peek.h"

#include <pthread.h>
#include <sys/param.h>

enum { LEAST_SHARED = 2 << 20 };

struct team {
    struct scan wanted, *found;
    bool succeeded;
    pthread_mutex_t lock;
};

static void scan_share(void *data)
{
    struct team *team = data;
    struct scan part = team->wanted;
    uint64_t share = howmany(part.end - part.begin, (unsigned)omp_get_num_threads());
    part.begin += share * (unsigned)omp_get_thread_num();
    part.end = MIN(part.end, part.begin + share);
    bool succeeded = plan_scan(&part, peek);
    pthread_mutex_lock(&team->lock);
    team->succeeded &= succeeded;
    plan_scan_join(team->found, &part);
    pthread_mutex_unlock(&team->lock);
}

bool scanning_run(struct scan *scan)
{
    if (scan->end <= scan->begin || scan->end - scan->begin < LEAST_SHARED)
        return plan_scan(scan, peek);
    struct team team = {*scan, scan, true, PTHREAD_MUTEX_INITIALIZER};
    chunks_run_team(scan_share, &team);
    return team.succeeded;
}
