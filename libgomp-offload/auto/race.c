/* A heat is a run of launches inline and then a run on threads. They do not alternate, since each
   change of sides moves the data to other caches. doc/devices.md states the same thresholds. */
#include "libgomp-offload/auto/race.h"

#include <stdatomic.h>
#include <stddef.h>

enum {
    LAPS = 8,
    WARM_UPS = 2,
    RUN = WARM_UPS + LAPS,
    /* Threads spin for milliseconds after a heat, so the first comes after some 4 ms of launches:
       2 to this power in the lowest class. Later ones come at every fourfold, up to about 4 s. */
    FIRST_HEAT_BITS = 13,
    LONGEST_PAUSE_BITS = FIRST_HEAT_BITS + 10,
};

enum side { INLINE, THREADS, NEITHER };

static const double least_raced_ns = 500, quickest_team_ns = 1500;
/* This holds until a race has been run. */
static const double least_ns_for_threads = 30000;

struct turn {
    struct race *race; /* null if the estimate settles it */
    uint64_t launch;
    uint64_t place; /* how many launches ago the latest heat started */
};

static uint64_t start_of_latest_heat(uint64_t age)
{
    if (age >> LONGEST_PAUSE_BITS)
        return age >> LONGEST_PAUSE_BITS << LONGEST_PAUSE_BITS;
    int doublings = 63 - __builtin_clzll(age >> FIRST_HEAT_BITS);
    return UINT64_C(1) << (FIRST_HEAT_BITS + doublings / 2 * 2);
}

static struct turn find_turn(struct race *races, double estimated_ns)
{
    if (estimated_ns < least_raced_ns || estimated_ns >= least_raced_ns * (1 << RACE_CLASSES))
        return (struct turn){.place = UINT64_MAX};
    int class = 31 - __builtin_clz((unsigned)(estimated_ns / least_raced_ns));
    struct turn turn = {&races[class], races[class].launches, UINT64_MAX};
    uint64_t age = turn.launch << class;
    if (age >> FIRST_HEAT_BITS)
        turn.place = (age - start_of_latest_heat(age)) >> class;
    return turn;
}

/* Threads may lose each other's counts, which only puts a heat off. */
static void take_turn(struct turn turn)
{
    if (turn.race)
        atomic_store_explicit(&turn.race->launches, turn.launch + 1, memory_order_relaxed);
}

static enum side side_at(uint64_t place)
{
    return place < RUN ? INLINE : place < (uint64_t)2 * RUN ? THREADS : NEITHER;
}

static bool favours_threads(const struct race *race, double estimated_ns)
{
    int lead = race ? race->lead : 0;
    return lead ? lead > 0 : estimated_ns >= least_ns_for_threads;
}

/* On a crowded machine one lap on threads may take milliseconds, so a lost heat ends at once. */
static bool threads_may_win(const struct race *race, double estimated_ns)
{
    return race->totals[THREADS] < race->totals[INLINE] &&
           race->totals[INLINE] * estimated_ns > LAPS * quickest_team_ns;
}

struct race_entry race_enter(struct race races[RACE_CLASSES], double estimated_ns)
{
    struct turn turn = find_turn(races, estimated_ns);
    struct race *race = turn.race;
    enum side side = race ? side_at(turn.place) : NEITHER;
    take_turn(turn);
    if (side == INLINE && turn.place == 0)
        race->totals[INLINE] = race->totals[THREADS] = 0;
    if (side == THREADS && race->totals[INLINE] > 0)
        race->lead = threads_may_win(race, estimated_ns) ? 1 : -1;
    if (side == NEITHER || (side == THREADS && race->lead <= 0))
        return (struct race_entry){.uses_threads = favours_threads(race, estimated_ns)};
    return (struct race_entry){side == THREADS, true, turn.place % RUN >= WARM_UPS ? race : NULL,
                               .estimated_ns = estimated_ns};
}

bool race_skip(struct race races[RACE_CLASSES], double estimated_ns)
{
    struct turn turn = find_turn(races, estimated_ns);
    if (favours_threads(turn.race, estimated_ns) || side_at(turn.place) != NEITHER)
        return false;
    take_turn(turn);
    return true;
}

void race_finish(const struct race_entry *entry, uint64_t elapsed_ns)
{
    struct race *race = entry->race;
    _Atomic float *total = &race->totals[entry->uses_threads ? THREADS : INLINE];
    *total = *total + (float)((double)elapsed_ns / entry->estimated_ns);
    if (entry->uses_threads && !threads_may_win(race, entry->estimated_ns))
        race->lead = -1;
}
