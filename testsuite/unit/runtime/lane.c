/* Work on a model of a driver: what conflicts is in order, what does not overlaps, and what repeats
   is replayed. */
#include "libgomp-offload/graph/lane.h"
#include "libgomp-offload/graph/repertoire.h"
#include "libgomp-offload/support.h"
#include "testsuite/unit/runtime/fixtures.h"
#include "testsuite/unit/runtime/lane-model.h"
#include "testsuite/unit/unit.h"

#include <stdlib.h>

enum { REPLAYING, PLAIN, MOST_USES = 3, SMALL = 64, LARGE = 1 << 20 };

struct work {
    unsigned device, kernel;
    bool is_copy;
    uint64_t grid;
    size_t use_count;
    struct use uses[MOST_USES];
};

static struct work given[MODEL_MOST_WORK];
static unsigned given_count;
static struct setback setback;
static struct channel channel = {.place = "test", .setback = &setback};

static struct uses uses_of(struct work *work)
{
    return (struct uses){work->uses, work->use_count};
}

static struct driver_kernel *kernel_of(const struct work *work)
{
    return (struct driver_kernel *)&given[work->kernel];
}

static bool start(struct work work)
{
    unsigned number = given_count++;
    struct device *device = model_device(work.device);
    given[number] = work;
    if (work.is_copy)
        return lane_attach(&channel, device, uses_of(&work)) &&
               transfer_fill(&channel, (struct window){0}, number, 0, 1);
    struct driver_argument argument = {8, .bits = number};
    struct driver_launch launch = {kernel_of(&work), {work.grid}, .argument_count = 1, &argument};
    return lane_launch(&channel, device, uses_of(&work), &launch);
}

/* Arrays are called by letters. Returns the work's number. */
static unsigned give(struct work work, const char *reads, char writes, uint64_t bytes)
{
    for (; *reads; reads++)
        work.uses[work.use_count++] =
            (struct use){*reads * bytes, (*reads + 1) * bytes, .writes = false};
    if (writes)
        work.uses[work.use_count++] =
            (struct use){writes * bytes, (writes + 1) * bytes, .writes = true};
    CU_ASSERT(start(work));
    return given_count - 1;
}

static unsigned launch(unsigned device, const char *reads, char writes)
{
    return give((struct work){.device = device}, reads, writes, LARGE);
}

static unsigned copy(unsigned device, const char *reads, char writes)
{
    return give((struct work){.device = device, .is_copy = true}, reads, writes, LARGE);
}

/* As a graph that has run before, and briskly. */
static void enter_graph(void)
{
    static struct pace pace;
    pace = (struct pace){.has_run = true};
    lane_enter_graph("test", &pace);
}

static bool overlap(unsigned one, unsigned other)
{
    return !model_precedes(one, other) && !model_precedes(other, one);
}

static bool is_right(unsigned number)
{
    struct work *work = &given[number];
    for (unsigned earlier = 0; earlier < number; earlier++)
        if (given[earlier].device == work->device && !model_precedes(earlier, number) &&
            uses_conflict(uses_of(&given[earlier]), uses_of(work)))
            return false;
    return model.starts[number] == 1 && model_is_finished(number) &&
           (work->is_copy ||
            (model.grids[number] == work->grid && model.kernels[number] == kernel_of(work)));
}

static void finish(void)
{
    CU_ASSERT(lane_wait(&channel));
    unsigned wrong = 0;
    for (unsigned number = 0; number < given_count; number++)
        wrong += !is_right(number);
    CU_ASSERT_EQUAL(wrong, 0);
    model_forget();
    given_count = 0;
}

static struct work pick_work(int64_t arrays, int64_t copy_odds)
{
    struct work work = {pick(0, 5) == 0, pick(0, 2), pick(0, copy_odds) == 0, pick(1, 3),
                        .use_count = pick(0, MOST_USES)};
    for (size_t i = 0; i < work.use_count; i++) {
        uint64_t begin = pick(0, arrays) * LARGE + pick(0, 1) * SMALL;
        work.uses[i] =
            (struct use){begin, begin + (pick(0, 2) ? SMALL : LARGE), .writes = pick(0, 2) == 0};
    }
    return work;
}

static void repeat_random_graph(void)
{
    struct work works[100];
    int64_t count = pick(1, pick(0, 3) ? 12 : 100), arrays = pick(1, 60), copy_odds = pick(2, 80);
    for (int64_t i = 0; i < count; i++)
        works[i] = pick_work(arrays, copy_odds);
    for (int64_t left = pick(1, 8); left > 0; left--) {
        enter_graph();
        for (int64_t i = 0; i < count; i++)
            CU_ASSERT(start(works[i]) && (pick(0, 400) > 0 || lane_wait(&channel)));
        lane_leave_graph();
        works[pick(0, count - 1)].grid++;
        while (pick(0, 2) == 0)
            CU_ASSERT(start(pick_work(arrays, 1)));
    }
}

UNIT_TEST(random_work_is_never_misordered)
{
    for (unsigned round = 0; round < 300; round++) {
        repeat_random_graph();
        repeat_random_graph();
        finish();
        if (pick(0, 1))
            lane_close();
    }
    CU_ASSERT(model.replays_run > 100 && model.updates > 100 && model.awaits > 100);
    CU_ASSERT(model.replays_alive <= REPERTOIRE_SHAPES * SHAPE_VARIANTS);
    CU_ASSERT_EQUAL(model.queues, 10);
}

UNIT_TEST(work_outside_graphs_needs_one_queue_and_no_event)
{
    copy(REPLAYING, "", 'a');
    launch(REPLAYING, "a", 'b');
    launch(REPLAYING, "a", 'c');
    CU_ASSERT_EQUAL(model.launches, 2);
    finish();
    CU_ASSERT(model.queues == 1 && model.events == 0);
}

UNIT_TEST(branches_overlap)
{
    for (unsigned round = 0; round < 6; round++) {
        unsigned device = round % 2;
        enter_graph();
        launch(device, "a", 'b');
        unsigned left = launch(device, "b", 'c'), right = launch(device, "b", 'd');
        unsigned apart = launch(device, "a", 'e');
        launch(device, "cd", 'f');
        lane_leave_graph();
        CU_ASSERT(overlap(left, right) && overlap(left, apart) && overlap(right, apart));
        finish();
    }
}

UNIT_TEST(copies_overlap_the_kernels_of_other_tasks)
{
    for (unsigned device = 0; device < 2; device++) {
        enter_graph();
        copy(device, "", 'a');
        unsigned first = launch(device, "a", 'b'), upload = copy(device, "", 'c');
        CU_ASSERT_EQUAL(model.starts[first], 1);
        unsigned second = launch(device, "c", 'd'), download = copy(device, "b", 0);
        lane_leave_graph();
        CU_ASSERT(overlap(first, upload) && overlap(first, second) && overlap(second, download));
        finish();
    }
}

UNIT_TEST(a_copy_to_one_device_starts_the_kernels_of_another)
{
    enter_graph();
    unsigned kernel = launch(REPLAYING, "a", 'b');
    copy(PLAIN, "", 'c');
    CU_ASSERT_EQUAL(model.starts[kernel], 1);
}

static void run_chain(uint64_t grid)
{
    enter_graph();
    launch(REPLAYING, "a", 'b');
    give((struct work){.grid = grid}, "b", 'c', LARGE);
    launch(REPLAYING, "c", 'd');
    lane_leave_graph();
    finish();
    lane_close();
}

UNIT_TEST(a_repeated_graph_is_replayed_across_holds)
{
    count_in_errors("accel:");
    setenv("ACCEL_DEBUG", "1", 1);
    for (unsigned i = 0; i < 10; i++)
        run_chain(1 + i % 2);
    CU_ASSERT(model.launches == 3 && model.replays_run == 9);
    CU_ASSERT(model.replays_made == 2 && model.updates == 0);
    CU_ASSERT_EQUAL(count_in_errors("graph 'test': replays 3 launches on model"), 9);
}

UNIT_TEST(only_what_changes_is_updated)
{
    for (unsigned i = 0; i <= SHAPE_VARIANTS + 20; i++)
        run_chain(i);
    CU_ASSERT(model.replays_made == SHAPE_VARIANTS && model.updates == 20);
}

UNIT_TEST(launches_stand_in_for_a_replay_that_cannot_be_had)
{
    model.refuses_updates = true;
    for (unsigned i = 0; i < 10; i++)
        run_chain(i);
    CU_ASSERT(model.replays_run == SHAPE_VARIANTS && model.replays_alive == 0);
    model.refuses_replays = true;
    for (unsigned i = 0; i < 3; i++) {
        enter_graph();
        launch(REPLAYING, "a", 'b');
        launch(REPLAYING, "a", 'c');
        lane_leave_graph();
        finish();
    }
}

UNIT_TEST(a_deferred_failure_is_unconfirmed_work)
{
    enter_graph();
    launch(REPLAYING, "a", 'b');
    model.refuses_launches = true;
    lane_leave_graph();
    model.refuses_launches = false;
    CU_ASSERT(!start((struct work){.is_copy = true}) && !start((struct work){0}));
    CU_ASSERT(!lane_wait(&channel) && channel.has_failed_wait);
    CU_ASSERT(lane_has_unconfirmed(channel.device));
    CU_ASSERT_STRING_EQUAL(setback.cause, "the model refuses");
}

UNIT_TEST(a_refused_launch_does_not_hide_earlier_work)
{
    enter_graph();
    unsigned first = launch(PLAIN, "", 'a');
    model.refuses_launches = true;
    CU_ASSERT(!start(given[first]) && !channel.has_failed_wait);
    CU_ASSERT(model_precedes(first, copy(PLAIN, "a", 0)));
}

UNIT_TEST(the_programs_own_work_is_in_order_on_a_pinned_queue)
{
    enter_graph();
    unsigned before = launch(REPLAYING, "a", 'b'), own = MODEL_MOST_WORK - 2;
    CU_ASSERT(lane_pin(&channel, model_device(REPLAYING)));
    struct channel pinned = channel;
    transfer_fill(&pinned, (struct window){0}, own, 0, 1);
    CU_ASSERT(model_precedes(before, own) && lane_wait(&channel));
    lane_close();
    transfer_fill(&pinned, (struct window){0}, ++own, 0, 1);
    unsigned after = launch(REPLAYING, "c", 'd');
    lane_leave_graph();
    CU_ASSERT(model_precedes(own, after));
    finish();
}

static void *pin(void *result)
{
    struct channel own = {.setback = &setback};
    return lane_pin(&own, model_device(PLAIN)) ? result : NULL;
}

UNIT_TEST(a_pinned_queue_outlasts_its_thread)
{
    for (unsigned i = 0; i < 3; i++) {
        pthread_t thread;
        void *result = NULL;
        CU_ASSERT(!pthread_create(&thread, NULL, pin, &model) && !pthread_join(thread, &result));
        CU_ASSERT_PTR_NOT_NULL(result);
    }
    CU_ASSERT_EQUAL(model.queues, 1);
}

UNIT_TEST(launches_are_put_off_only_while_that_pays)
{
    struct pace pace = {0};
    struct pacing pacing = pace_begin(&pace);
    CU_ASSERT(!pace_defers(&pacing));
    pace_end(&pacing);
    pacing = pace_begin(&pace);
    pace_note_delay(&pacing, 10, 20000);
    CU_ASSERT(pace_defers(&pacing));
    pace_note_delay(&pacing, 10, 20000000);
    pace_end(&pacing);
    pacing = pace_begin(&pace);
    unsigned prompt = 0;
    while (prompt < 10000 && !pace_defers(&pacing))
        prompt++;
    CU_ASSERT(prompt > 10 && prompt < 10000);
}
