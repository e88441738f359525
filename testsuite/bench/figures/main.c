/* Measures the runtime itself: how fast it copies, what a launch costs, and whether launches leave
   memory behind. Every result is checked. Prints a line of JSON for each figure. */
#include "testsuite/bench/figures/usage.h"
#include "testsuite/bench/programs/common.h"

enum { COPY_ROUNDS = 5, CELLS = 1024, TASKS = 4 };

static void fill(long count, long *values, long first)
{
#pragma accel parallel
    for (long i = 0; i < count; i++)
        values[i] = first + i;
}

static void add(long count, long *values, long amount)
{
#pragma accel parallel
    for (long i = 0; i < count; i++)
        values[i] += amount;
}

static long total(long count, const long *values)
{
    long sum = 0;
#pragma accel parallel
    for (long i = 0; i < count; i++)
        sum += values[i];
    return sum;
}

/* No hold reaches across a call through one of these. */
static void (*volatile fill_alone)(long, long *, long) = fill;
static void (*volatile add_alone)(long, long *, long) = add;
static long (*volatile total_alone)(long, const long *) = total;

static void expect(long value, long expected)
{
    if (value != expected)
        errx(EXIT_FAILURE, "wrong result: %ld, not %ld", value, expected);
}

static void print_copy(const char *name, long count, double elapsed, double target)
{
    printf("{\"kind\": \"copy\", \"name\": \"%s\", \"gb_per_s\": %f, \"target\": %g}\n", name,
           1e-9 * (double)(count * sizeof(long)) / elapsed, target);
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *times)
{
    qsort(times, COPY_ROUNDS, sizeof *times, compare_times);
    return times[COPY_ROUNDS / 2];
}

/* Each time is that of a whole launch, which only writes the array or only reads it. */
static void measure_copies(long count)
{
    /* The first large copy also builds the kernel, and sets up the staging. */
    long *sample = allocate(count / 8, sizeof *sample), *values = allocate(count, sizeof *values);
    fill_alone(count / 8, sample, 0);
    free(sample);
    double to_host[COPY_ROUNDS + 1], to_device[COPY_ROUNDS + 1];
    for (int round = 0; round <= COPY_ROUNDS; round++) {
        double began = seconds();
        fill_alone(count, values, round);
        to_host[round] = seconds() - began;
        long sum = total_alone(count, values);
        to_device[round] = seconds() - began - to_host[round];
        expect(sum, count * round + count * (count - 1) / 2);
        expect(values[count - 1], round + count - 1);
    }
    print_copy("To the device", count, median(to_device + 1), 25);
    print_copy("To the host", count, median(to_host + 1), 25);
    print_copy("To the host, into pages never touched", count, to_host[0], 0);
    free(values);
}

/* Two steps add up to 2. Unless `sway` is 0, amounts do not repeat. */
static long amount_at(long step, long sway)
{
    return 1 + (step / 2 + 1) * (step % 2 ? sway : -sway);
}

/* Each series makes `count` launches, a multiple of 64. Between them they add `count` to each
   column of `cells`, which has TASKS rows. */
static void launch_held(long count, long *cells, long sway)
{
    for (long step = 0; step < count; step++)
        add(CELLS, cells, amount_at(step, sway));
}

static void launch_alone(long count, long *cells, long sway)
{
    for (long step = 0; step < count; step++)
        add_alone(CELLS, cells, amount_at(step, sway));
}

static void launch_in_data(long count, long *cells, long sway)
{
#pragma accel data inout(cells [0:CELLS])
    launch_held(count, cells, sway);
}

static void launch_alone_in_data(long count, long *cells, long sway)
{
#pragma accel data inout(cells [0:CELLS])
    launch_alone(count, cells, sway);
}

static void launch_reductions(long count, long *cells, long sway)
{
    long sum = 0;
    add(CELLS, cells, 1);
    for (long step = 0; step < count; step++)
        sum += total(CELLS, cells) - CELLS + amount_at(step, sway);
    add(CELLS, cells, sum - 1);
}

static void add_repeatedly(int times, long *cells, long amount)
{
    for (int i = 0; i < times; i++)
        add(CELLS, cells, amount);
}

static void launch_graphs(long count, long *cells, long sway, int per_task)
{
    for (long step = 0; step < count / (TASKS * per_task); step++) {
        long amount = amount_at(step, sway);
#pragma accel graph name(rows)
        {
            for (int row = 0; row < TASKS; row++) {
#pragma accel task
                add_repeatedly(per_task, cells + row * CELLS, amount);
            }
        }
    }
}

static void launch_large_graphs(long count, long *cells, long sway)
{
    launch_graphs(count, cells, sway, 8);
}

static void launch_small_graphs(long count, long *cells, long sway)
{
    launch_graphs(count, cells, sway, 1);
}

static const struct series {
    const char *name;
    void (*launch)(long count, long *cells, long sway);
    long sway, count;
    double target_us;
} series[] = {
    {"Held, equal arguments", launch_held, 0, 1000000, 6},
    {"Held, a changing scalar", launch_held, 1, 64000, 6},
    {"In `data`, equal arguments", launch_in_data, 0, 64000, 6},
    {"In `data`, a changing scalar", launch_in_data, 1, 64000, 6},
    {"In `data`, called through a pointer", launch_alone_in_data, 0, 64000, 6},
    {"In a graph of 32, equal arguments", launch_large_graphs, 0, 1000000, 2},
    {"In a graph of 32, a changing scalar", launch_large_graphs, 1, 64000, 2},
    {"In a graph of 4, equal arguments", launch_small_graphs, 0, 64000, 2},
    {"Held, waiting for a reduction", launch_reductions, 0, 128000, 0},
    {"Not held, with 8 KiB each way", launch_alone, 0, 12800, 0},
};

/* Returns the microseconds for each launch, the copies at either end included. */
static double time_series(const struct series *chosen, long count, struct usage *usage)
{
    static long cells[TASKS * CELLS];
    memset(cells, 0, sizeof cells);
    start_watching();
    double began = seconds();
    chosen->launch(count, cells, chosen->sway);
    double elapsed = seconds() - began;
    *usage = stop_watching();
    for (int i = 0; i < CELLS; i++) {
        long sum = 0;
        for (int row = 0; row < TASKS; row++)
            sum += cells[row * CELLS + i];
        expect(sum, count);
    }
    return 1e6 * elapsed / (double)count;
}

static void measure_series(const struct series *chosen, bool full_size)
{
    long early_count = full_size ? 6400 : 64, count = full_size ? chosen->count : 256;
    struct usage early, late;
    time_series(chosen, early_count, &early);
    double cost = time_series(chosen, count, &late);
    printf(
        "{\"kind\": \"launch\", \"name\": \"%s\", \"launches\": %ld, \"us\": %f, \"target\": %g, "
        "\"host_bytes\": [%ld, %ld], \"device_bytes\": [%ld, %ld]}\n",
        chosen->name, count, cost, chosen->target_us, early.host, late.host, early.device,
        late.device);
}

int main(int argc, char **argv)
{
    bool full_size = is_full_size(argc, argv);
    for (size_t i = 0; i < sizeof series / sizeof *series; i++)
        measure_series(&series[i], full_size);
    measure_copies(full_size ? 1L << 27 : 100003);
    return EXIT_SUCCESS;
}
