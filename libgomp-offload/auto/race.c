/* A heat is a run of launches for each way in turn. They do not alternate, since each change of
   ways moves the data to other caches. Where threads are the favourite they go first, so that the
   slow ways can drop out early. doc/devices.md states the same thresholds. */
#include "libgomp-offload/auto/race.h"

#include <math.h>
#include <stdatomic.h>
#include <stddef.h>
#include <sys/param.h>

enum {
    LAPS = 8,
    WARM_UPS = 2,
    RUN = WARM_UPS + LAPS,
    HEAT = RACE_WAYS * RUN,
    /* Threads spin for milliseconds after a heat, so the first comes after some 4 ms of launches:
       2 to this power in the lowest class. Later ones come at every fourfold, up to about 4 s. */
    FIRST_HEAT_BITS = 13,
    EARLY_HEAT_BITS = FIRST_HEAT_BITS - 1,
    LONGEST_PAUSE_BITS = FIRST_HEAT_BITS + 10,
};

/* A way is not tried against a time that it could never beat. */
static const double quickest_ns[RACE_WAYS] = {[RACE_ALONE] = 1000, [RACE_THREADS] = 1500};
/* Laps on one thread then cost too much to repeat often, and their time hardly changes. */
static const float walkover_lead = 3;
/* This holds until a race has been run. */
static const double least_ns_for_threads = 30000;
/* A GPU's launch alone takes a third of this. */
static const uint64_t least_ns_for_gpu = 12000;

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

/* A short loop may be losing most of its time until it is timed, so its first heat comes early: at
   once if it was sent to the host, where threads are spinning anyway. */
static bool is_overdue(const struct race *race, uint64_t age, double estimated_ns,
                       enum race_way first)
{
    return !race->has_winner && estimated_ns < least_ns_for_threads &&
           (first == RACE_ALONE || age >> EARLY_HEAT_BITS);
}

static struct turn find_turn(struct race *races, double estimated_ns, enum race_way first)
{
    if (estimated_ns < RACE_LEAST_NS || estimated_ns >= RACE_LEAST_NS * (1 << RACE_CLASSES))
        return (struct turn){.place = UINT64_MAX};
    int class = 31 - __builtin_clz((unsigned)(estimated_ns / RACE_LEAST_NS));
    struct turn turn = {&races[class], races[class].launches, UINT64_MAX};
    uint64_t age = turn.launch << class;
    if (age >> FIRST_HEAT_BITS)
        turn.place = (age - start_of_latest_heat(age)) >> class;
    else if (is_overdue(turn.race, age, estimated_ns, first))
        return (struct turn){turn.race, UINT64_C(1) << (FIRST_HEAT_BITS - class), 0};
    return turn;
}

/* Threads may lose each other's counts, which only puts a heat off. */
static void take_turn(struct turn turn)
{
    if (turn.race)
        atomic_store_explicit(&turn.race->launches, turn.launch + 1, memory_order_relaxed);
}

/* The launch after the last run names the winner. */
static bool is_in_heat(struct turn turn)
{
    return turn.place <= HEAT;
}

/* A loop that was sent to the host stays on threads until they lose. */
static enum race_way find_favourite(const struct race *race, double estimated_ns,
                                    enum race_way first)
{
    enum race_way way = estimated_ns >= least_ns_for_threads ? RACE_THREADS : RACE_INLINE;
    if (race && race->has_winner)
        way = race->winner;
    else if (race && first == RACE_ALONE)
        way = RACE_THREADS;
    return MAX(way, race && race->wants_shares ? RACE_ALONE : first);
}

static float time_to_beat(const struct race *race, enum race_way way)
{
    return fminf(race->totals[(way + 1) % RACE_WAYS], race->totals[(way + 2) % RACE_WAYS]);
}

/* On a crowded machine one lap on threads may take milliseconds, so a lost run ends at once. */
static bool may_win(const struct race *race, enum race_way way)
{
    return race->totals[way] < time_to_beat(race, way);
}

/* No two walkovers follow each other, since the time that they rest on may have been bad luck. */
static void start_heat(struct race *race, double estimated_ns, enum race_way first)
{
    race->threads_go_first = find_favourite(race, estimated_ns, first) == RACE_THREADS;
    race->is_walkover =
        !race->is_walkover && race->has_winner &&
        walkover_lead * race->totals[RACE_THREADS] < time_to_beat(race, RACE_THREADS);
    for (int way = race->is_walkover ? RACE_THREADS : RACE_INLINE; way < RACE_WAYS; way++)
        race->totals[way] = INFINITY;
}

static void start_run(struct race *race, enum race_way way, double estimated_ns)
{
    if (time_to_beat(race, way) * estimated_ns > LAPS * quickest_ns[way])
        race->totals[way] = 0;
}

static void name_winner(struct race *race)
{
    enum race_way winner = RACE_INLINE;
    for (enum race_way way = RACE_ALONE; way < RACE_WAYS; way++)
        winner = race->totals[way] < race->totals[winner] ? way : winner;
    /* A loop whose data lay on a device meanwhile has no times. */
    if (race->totals[winner] == 0)
        return;
    /* One late thread can lose them a heat, so they soon get another. */
    if (race->has_winner && race->winner == RACE_THREADS && winner != RACE_THREADS)
        race->launches = 0;
    race->winner = winner;
    race->has_winner = true;
}

/* The way whose run the launch takes part in, or RACE_WAYS. */
static enum race_way join_heat(struct turn turn, enum race_way first, double estimated_ns)
{
    struct race *race = turn.race;
    if (turn.place == 0)
        start_heat(race, estimated_ns, first);
    if (turn.place == HEAT) {
        name_winner(race);
        return RACE_WAYS;
    }
    enum race_way opener = race->threads_go_first ? RACE_THREADS : RACE_INLINE;
    enum race_way way = (enum race_way)((opener + turn.place / RUN) % RACE_WAYS);
    if (way < (race->is_walkover ? RACE_THREADS : first))
        return RACE_WAYS;
    if (turn.place % RUN == 0)
        start_run(race, way, estimated_ns);
    return may_win(race, way) ? way : RACE_WAYS;
}

struct race_entry race_enter(struct race races[RACE_CLASSES], double estimated_ns,
                             enum race_way first)
{
    struct turn turn = find_turn(races, estimated_ns, first);
    take_turn(turn);
    enum race_way way =
        turn.race && is_in_heat(turn) ? join_heat(turn, first, estimated_ns) : RACE_WAYS;
    if (way != RACE_WAYS)
        return (struct race_entry){way, turn.race, (int)(turn.place % RUN) + 1 - WARM_UPS,
                                   .estimated_ns = estimated_ns};
    struct race_entry entry = {.way = find_favourite(turn.race, estimated_ns, first)};
    if (turn.race && turn.race->wants_shares)
        turn.race->wants_shares = false;
    return entry;
}

bool race_pass(struct race races[RACE_CLASSES], double estimated_ns, enum race_way first,
               enum race_way way)
{
    struct turn turn = find_turn(races, estimated_ns, first);
    if (find_favourite(turn.race, estimated_ns, first) != way || is_in_heat(turn))
        return false;
    take_turn(turn);
    return true;
}

void race_want_shares(struct race races[RACE_CLASSES], double estimated_ns)
{
    struct race *race = find_turn(races, estimated_ns, RACE_INLINE).race;
    if (race)
        race->wants_shares = true;
}

/* A warm-up counts only where it outlasts a rival's whole run, and could not have started threads.
   The laps that a lost run leaves out are taken to be like the others. */
void race_finish(const struct race_entry *entry, uint64_t elapsed_ns)
{
    struct race *race = entry->race;
    enum race_way way = entry->way;
    float total = race->totals[way] + (float)((double)elapsed_ns / entry->estimated_ns);
    bool has_lost = total >= time_to_beat(race, way);
    if (entry->lap > 0 || (has_lost && way != RACE_THREADS))
        race->totals[way] = has_lost ? total * LAPS / (float)MAX(entry->lap, 1) : total;
    if (way == RACE_INLINE && elapsed_ns >= least_ns_for_gpu)
        race->wants_shares = true;
}
