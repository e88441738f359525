/* Forecasts for launches whose times the test makes up. */
#include "libgomp-offload/auto/forecast.h"
#include "testsuite/unit/unit.h"

static const struct prospect held = {
    .host_ns = 110, .kernel_ns = 10, .copy_ns = 250, .stays = true};
static const struct prospect alone = {.host_ns = 110, .kernel_ns = 10, .copy_ns = 60};

/* How many of the rounds of a host loop run before moving is forecast to save more than `cost`.
   With `sure` below 0, the loop says nothing. */
static int count_host_rounds(const struct prospect *prospect, int rounds, int sure, double cost)
{
    struct ledger ledger = {0};
    for (int done = 0; done < rounds; done++) {
        ledger_follow_rounds(&ledger, (int64_t[]){sure < 0 ? 0 : 2 * (rounds - done) + sure, 0});
        if (forecast_saving(&ledger, prospect) > cost)
            return done;
        ledger_add(&ledger, prospect, prospect->host_ns);
    }
    return rounds;
}

UNIT_TEST(a_known_count_decides_at_once)
{
    CU_ASSERT_EQUAL(count_host_rounds(&held, 103, 1, 10000), 0);
    CU_ASSERT_EQUAL(count_host_rounds(&alone, 251, 1, 10000), 0);
    CU_ASSERT_EQUAL(count_host_rounds(&held, 60, 1, 10000), 60);
}

UNIT_TEST(with_no_count_the_host_runs_until_it_has_lost_the_cost)
{
    CU_ASSERT_EQUAL(count_host_rounds(&held, 1000, -1, 10000), 102);
    CU_ASSERT_EQUAL(count_host_rounds(&alone, 1000, -1, 10000), 250);
}

UNIT_TEST(a_loop_that_may_end_early_moves_sooner_only_if_it_can_last)
{
    CU_ASSERT_EQUAL(count_host_rounds(&held, 1000, 0, 10000), 13);
    CU_ASSERT_EQUAL(count_host_rounds(&held, 60, 0, 10000), 60);
}

UNIT_TEST(the_end_of_a_known_count_is_not_worth_a_start)
{
    CU_ASSERT_EQUAL(count_host_rounds(&alone, 250, 1, 10000), 250);
}

UNIT_TEST(one_slow_launch_does_not_stand_for_the_rounds_to_come)
{
    struct ledger ledger = {0};
    ledger_follow_rounds(&ledger, (int64_t[]){2 * 61 + 1, 0});
    ledger_add(&ledger, &held, 20 * held.host_ns);
    ledger_follow_rounds(&ledger, (int64_t[]){2 * 60 + 1, 0});
    CU_ASSERT_EQUAL(forecast_saving(&ledger, &held), 60 * 100 - held.copy_ns);
}

UNIT_TEST(times_settle_once_a_share_of_the_cost_is_lost)
{
    struct ledger ledger = {0};
    ledger_add(&ledger, &held, held.host_ns);
    CU_ASSERT_FALSE(ledger_is_settled(&ledger, 6400, 20000));
    ledger_add(&ledger, &held, held.host_ns);
    CU_ASSERT_TRUE(ledger_is_settled(&ledger, 6400, 20000));
    CU_ASSERT_FALSE(ledger_is_settled(&ledger, 6400, 7000));
}

UNIT_TEST(copies_that_outweigh_the_gain_keep_a_loop_on_the_host)
{
    struct prospect light = {.host_ns = 110, .kernel_ns = 10, .copy_ns = 250};
    CU_ASSERT_EQUAL(count_host_rounds(&light, 100000, 1, 0), 100000);
    CU_ASSERT_EQUAL(forecast_saving_midway(&(struct ledger){0}, &light, 0.9), 0);
    CU_ASSERT_EQUAL(forecast_saving_midway(&(struct ledger){0}, &alone, 0.5), 20);
}
