/* Races on a clock that the test keeps. */
#include "libgomp-offload/auto/race.h"
#include "testsuite/unit/unit.h"

#include <math.h>

enum { MANY = 100000 };

static struct race races[RACE_CLASSES];

static enum race_way first_way = RACE_INLINE;

/* How many of the launches go one way, if each way takes so long. */
static unsigned count_way(enum race_way way, unsigned launches, double estimated_ns,
                          const uint64_t ns[RACE_WAYS])
{
    unsigned count = 0;
    for (unsigned i = 0; i < launches; i++) {
        struct race_entry entry = {.way = (enum race_way)(i % RACE_WAYS)};
        if (!race_pass(races, estimated_ns, first_way, entry.way))
            entry = race_enter(races, estimated_ns, first_way);
        if (entry.race)
            race_finish(&entry, ns[entry.way]);
        count += entry.way == way;
    }
    return count;
}

static unsigned count_on_threads(unsigned launches, double estimated_ns, uint64_t inline_ns,
                                 uint64_t threads_ns)
{
    return count_way(RACE_THREADS, launches, estimated_ns,
                     (uint64_t[]){inline_ns, inline_ns + 700, threads_ns});
}

UNIT_TEST(estimates_settle_the_extremes)
{
    CU_ASSERT_EQUAL(count_on_threads(MANY, 100, 1000, 1), 0);
    CU_ASSERT_EQUAL(count_on_threads(MANY, 1e6, 1, 1000), MANY);
    CU_ASSERT_EQUAL(count_on_threads(MANY, INFINITY, 1, 1000), MANY);
}

UNIT_TEST(a_slow_winner_inline_gives_way_while_shares_are_wanted)
{
    const uint64_t ns[RACE_WAYS] = {50000, 60000, 70000};
    CU_ASSERT(count_way(RACE_INLINE, MANY, 50000, ns) > MANY * 0.99);
    for (unsigned i = 0; i < 3; i++) {
        race_want_shares(races, 50000);
        CU_ASSERT_EQUAL(race_enter(races, 50000, RACE_INLINE).way, RACE_ALONE);
    }
    CU_ASSERT_EQUAL(race_enter(races, 50000, RACE_INLINE).way, RACE_INLINE);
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

UNIT_TEST(threads_soon_recover_from_one_bad_heat)
{
    /* At this size, heats start at 1024, 7168 and 31744 launches. */
    count_on_threads(6976, 2000, 9000, 5000);
    CU_ASSERT(count_on_threads(300, 2000, 9000, 90000) < 250);
    CU_ASSERT(count_on_threads(20000, 2000, 9000, 5000) > 17000);
}

UNIT_TEST(vectorised_shares_on_one_thread_can_win)
{
    CU_ASSERT(count_way(RACE_ALONE, MANY, 5000, (uint64_t[]){6400, 4600, 6000}) > MANY * 0.97);
}

UNIT_TEST(the_slow_ways_get_a_lap_each_in_every_other_heat_while_threads_are_far_ahead)
{
    /* At this size, heats start at 16, 64, 256 and 1024 launches. */
    CU_ASSERT_EQUAL(count_on_threads(3000, 400000, 600000, 40000), 3000 - 4);
    CU_ASSERT(count_on_threads(MANY, 400000, 600000, 900000) < MANY / 10);
}

UNIT_TEST(one_thread_recovers_from_one_bad_heat)
{
    CU_ASSERT_EQUAL(count_on_threads(60, 400000, 9000000, 500000), 60 - 2);
    CU_ASSERT(count_on_threads(3000, 400000, 400000, 500000) < 300);
}

UNIT_TEST(threads_are_not_judged_by_their_start)
{
    count_on_threads(1024 + 22, 2000, 9000, 9000000);
    CU_ASSERT(count_on_threads(1000, 2000, 9000, 5000) > 990);
}

UNIT_TEST(a_low_estimate_keeps_a_loop_from_threads_for_a_few_milliseconds)
{
    /* 128 launches are estimated at 2 ms, and the heat gives the other ways 20 more. */
    CU_ASSERT_EQUAL(count_on_threads(128 + 20, 16000, 32000, 7000), 0);
    CU_ASSERT_EQUAL(count_on_threads(500, 16000, 32000, 7000), 500);
}

UNIT_TEST(a_loop_that_was_sent_to_the_host_leaves_threads_only_to_be_timed)
{
    first_way = RACE_ALONE;
    CU_ASSERT_EQUAL(count_on_threads(500, 16000, 32000, 3000), 500 - 1);
}

UNIT_TEST(a_short_loop_that_was_sent_to_the_host_leaves_threads_in_its_first_heat)
{
    first_way = RACE_ALONE;
    CU_ASSERT_EQUAL(count_on_threads(500, 2000, 2000, 7000), 20);
}

UNIT_TEST(a_loop_that_was_sent_to_the_host_never_runs_inline)
{
    const uint64_t ns[] = {1, 4600, 6000};
    first_way = RACE_ALONE;
    CU_ASSERT_EQUAL(count_way(RACE_INLINE, MANY, 5000, ns), 0);
    CU_ASSERT(count_way(RACE_ALONE, MANY, 5000, ns) > MANY * 0.99);
    CU_ASSERT_EQUAL(count_way(RACE_ALONE, MANY, 100, ns), MANY);
}
