#include "libgomp-offload/residence/scanning.h"

#include "libgomp-offload/libgomp.h"
#include "libgomp-offload/peek.h"

#include <pthread.h>
#include <sys/param.h>

enum { LEAST_SHARE = 1 << 20 };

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
    uint64_t shares = scan->end > scan->begin ? (scan->end - scan->begin) / LEAST_SHARE : 0;
    if (shares < 2)
        return plan_scan(scan, peek);
    struct team team = {*scan, scan, true, PTHREAD_MUTEX_INITIALIZER};
    GOMP_parallel(scan_share, &team, (unsigned)MIN(shares, (unsigned)omp_get_max_threads()), 0);
    return team.succeeded;
}
