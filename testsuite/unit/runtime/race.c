/* Races on a clock that the test keeps. */
#include "libgomp-offload/auto/race.h"
#include "testsuite/unit/unit.h"

#include <math.h>

enum { MANY = 100000 };

static struct race races[RACE_CLASSES];

/* How many of the launches go to threads, if each way takes so long. */
static unsigned count_on_threads(unsigned launches, double estimated_ns, uint64_t inline_ns,
                                 uint64_t threads_ns)
{
    unsigned count = 0;
    for (unsigned i = 0; i < launches; i++) {
        if (race_skip(races, estimated_ns))
            continue;
        struct race_entry entry = race_enter(races, estimated_ns);
        if (entry.race)
            race_finish(&entry, entry.uses_threads ? threads_ns : inline_ns);
        count += entry.uses_threads;
    }
    return count;
}

UNIT_TEST(estimates_settle_the_extremes)
{
    CU_ASSERT_EQUAL(count_on_threads(MANY, 100, 1000, 1), 0);
    CU_ASSERT_EQUAL(count_on_threads(MANY, 1e6, 1, 1000), MANY);
    CU_ASSERT_EQUAL(count_on_threads(MANY, INFINITY, 1, 1000), MANY);
}

UNIT_TEST(a_rare_loop_follows_its_estimate)
{
    CU_ASSERT_EQUAL(count_on_threads(10, 2000, 1000, 1), 0);
    CU_ASSERT_EQUAL(count_on_threads(10, 100000, 1, 1000), 10);
}

UNIT_TEST(measurements_overrule_an_estimate_for_each_size_apart)
{
    CU_ASSERT(count_on_threads(MANY, 2000, 9000, 8000) > MANY * 0.97);
    CU_ASSERT(count_on_threads(MANY, 100000, 8000, 9000) < MANY * 0.01);
    CU_ASSERT_EQUAL(count_on_threads(100, 2000, 9000, 8000), 100);
}

UNIT_TEST(a_lost_heat_ends_early)
{
    CU_ASSERT_EQUAL(count_on_threads(4000, 2000, 2000, 4000000), 3);
}

UNIT_TEST(threads_never_start_for_what_no_team_could_beat)
{
    CU_ASSERT_EQUAL(count_on_threads(MANY, 2000, 1000, 1), 0);
}

UNIT_TEST(a_change_of_load_changes_the_winner)
{
    CU_ASSERT(count_on_threads(MANY, 50000, 50000, 30000) > MANY * 0.99);
    CU_ASSERT(count_on_threads(MANY, 50000, 50000, 90000) < MANY / 2);
}
