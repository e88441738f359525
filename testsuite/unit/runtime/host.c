/* How host threads share out a loop. Its chunks only note who ran each iteration. */
#include "libgomp-offload/host.h"
#include "libgomp-offload/libgomp.h"
#include "testsuite/unit/unit.h"

#include <sched.h>

void omp_set_num_threads(int count);

enum { N = 1001, THREADS = 4 };

static _Atomic unsigned runs[N], chunks, done;
static _Atomic int runners[N];
static bool first_is_slow;

/* The first chunk may last until all others have ended. */
static void chunk(uint64_t *slots, uint64_t count)
{
    while (first_is_slow && slots[0] == 0 && done < N - count)
        sched_yield();
    for (uint64_t i = slots[0]; i < slots[0] + count; i++) {
        runs[i]++;
        runners[i] = omp_get_thread_num();
    }
    done += (unsigned)count;
    chunks++;
}

static unsigned count_run_once(double ns)
{
    struct plan_counter counter = {.slot = 0, .first = 0, .step = 1};
    struct plan plan = {.level_count = 1, .counts = {N}, .counter_count = 1, .counters = &counter};
    omp_set_num_threads(THREADS);
    host_run(&(struct accel_loop){.chunk = chunk, .slot_count = 1}, &plan, (uint64_t[1]){0}, ns,
             false);
    unsigned count = 0;
    for (unsigned i = 0; i < N; i++)
        count += runs[i] == 1;
    return count;
}

UNIT_TEST(a_short_loop_has_a_chunk_for_each_thread)
{
    CU_ASSERT_EQUAL(count_run_once(1000), N);
    CU_ASSERT_EQUAL(chunks, THREADS);
    CU_ASSERT(runners[0] == 0 && runners[N - 1] == THREADS - 1);
}

UNIT_TEST(idle_threads_take_over_the_share_of_a_slow_one)
{
    first_is_slow = true;
    CU_ASSERT_EQUAL(count_run_once(1e9), N);
    CU_ASSERT(chunks > THREADS);
}
