/* Under `auto`, a long launch moves to a GPU if the host is slow, but not for one hiccup. The
   runtime reads a made-up clock, which the iterations on the host advance. */
/* { dg-do run } */
/* { dg-also-on "auto-with-gpu" } */
/* { dg-runs-on any } */
/* { dg-skip-oclgrind "its estimate must be long" } */
#define _GNU_SOURCE
#include "../show.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#ifdef __ACCEL__
#include <accel.h>
#define IS_ON_DEVICE (strchr(accel_last_device(), ':') != NULL)
#else
#define IS_ON_DEVICE false
#endif

enum { COUNT = 1 << 16, STEPS = 1000 };
static const long long second = 1000000000;
static unsigned cells[COUNT];

struct host {
    long long ns_for_all, hiccup_ns; /* the hiccup comes with the first iteration */
};

static struct host host;
static long long began;

static long long made_up_ns(void)
{
    int done = 0;
    while (done < COUNT && cells[done])
        done++;
    return began + host.ns_for_all * done / COUNT + (done ? host.hiccup_ns : 0);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved.
int clock_gettime(clockid_t clock, struct timespec *now)
{
    if (clock != CLOCK_MONOTONIC || !getenv("PRETEND_TYPE"))
        return (int)syscall(SYS_clock_gettime, clock, now);
    long long ns = made_up_ns();
    *now = (struct timespec){ns / second, ns % second};
    return 0;
}

static void start_afresh(struct host next)
{
    began = made_up_ns();
    host = next;
    memset(cells, 0, sizeof cells);
}

/* Each use is a loop with times of its own. Its estimate counts steps that are seldom taken. */
#define DEFINE_LOOP(name)                                                                          \
    static void name##_loop(int count)                                                             \
    {                                                                                              \
        _Pragma("accel parallel") for (int i = 0; i < count; i++)                                  \
        {                                                                                          \
            unsigned cell = i;                                                                     \
            if (i % 1000 == 0)                                                                     \
                for (int step = 0; step < STEPS; step++)                                           \
                    cell = cell * 1664525 + cell % (i + 3) + step;                                 \
            cells[i] = cell | 1;                                                                   \
        }                                                                                          \
    }                                                                                              \
    static void (*volatile name)(int) = name##_loop;

DEFINE_LOOP(held_up_in_first_part)
DEFINE_LOOP(held_up_in_short_launch)
DEFINE_LOOP(slow)

static void expect_move(const char *name, bool should_move)
{
    if (getenv("PRETEND_TYPE") && IS_ON_DEVICE != should_move)
        printf("%s %s\n", name, should_move ? "stayed on the host" : "left the host");
    SHOW(cells);
}

int main(void)
{
    const struct host fast = {second / 10, 0}, late = {second / 10, second / 50};

    start_afresh(late);
    held_up_in_first_part(COUNT);
    expect_move("held_up_in_first_part", false);

    start_afresh(late);
    held_up_in_short_launch(COUNT / 128);
    start_afresh(fast);
    held_up_in_short_launch(COUNT);
    expect_move("held_up_in_short_launch", false);

    start_afresh((struct host){2 * second, 0});
    slow(COUNT);
    expect_move("slow", true);
}
