/* Under `auto`, a long launch moves to a GPU if the host is slow, but not for one hiccup, nor for
   a delay that each of its parts has. The runtime reads a made-up clock. */
/* { dg-do run } */
/* { dg-also-on "auto-with-gpu" } */
/* { dg-env "ACCEL_PROFILE=" } */
/* { dg-runs-on any } */
/* { dg-skip-oclgrind "its estimate must be long" } */
#define _GNU_SOURCE
#include "../show.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __ACCEL__
#include <accel.h>
#define IS_ON_DEVICE (strchr(accel_last_device(), ':') != NULL)
#else
#define IS_ON_DEVICE false
#endif

enum { COUNT = 1 << 16, STEPS = 1000, MILLION = 1000000, BILLION = 1000 * MILLION };

static const struct host {
    const char *name;
    long long all_ms;    /* for all the iterations */
    long long hiccup_ms; /* at the first iteration */
    long long delay_ms;  /* in all that is timed */
    bool starts_short, should_move;
} hosts[] = {
    {"a hiccup", 100, .hiccup_ms = 20},
    {"a hiccup in a short launch", 100, .hiccup_ms = 20, .starts_short = true},
    {"crowded", 100, .delay_ms = 8},
    {"crowded in a short launch", 100, .delay_ms = 8, .starts_short = true},
    {"slow", 2000, .should_move = true},
    {"slow in a short launch", 2000, .starts_short = true, .should_move = true},
    {"slow and crowded", 2000, .delay_ms = 8, .should_move = true},
};

static struct host host;
static unsigned cells[COUNT];
static long long earlier_iterations, readings;

static long long made_up_ns(void)
{
    long long done = 0;
    while (done < COUNT && cells[done])
        done++;
    done += earlier_iterations;
    return MILLION * host.all_ms * done / COUNT +
           MILLION * ((done ? host.hiccup_ms : 0) + ++readings * host.delay_ms);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved.
int clock_gettime(clockid_t clock, struct timespec *now)
{
    if (clock != CLOCK_MONOTONIC || !getenv("PRETEND_TYPE"))
        return (int)syscall(SYS_clock_gettime, clock, now);
    long long ns = made_up_ns();
    *now = (struct timespec){ns / BILLION, ns % BILLION};
    return 0;
}

/* Its estimate counts steps that are seldom taken. */
static void scramble(int count)
{
#pragma accel parallel
    for (int i = 0; i < count; i++) {
        unsigned cell = i;
        if (i % 1000 == 0)
            for (int step = 0; step < STEPS; step++)
                cell = cell * 1664525 + cell % (i + 3) + step;
        cells[i] = cell | 1;
    }
}

/* No hold reaches across a call through this. */
static void (*volatile scramble_alone)(int) = scramble;

static void try_host(void)
{
    if (host.starts_short) {
        scramble_alone(COUNT / 128);
        memset(cells, 0, sizeof cells);
        earlier_iterations = COUNT / 128;
    }
    scramble_alone(COUNT);
    if (getenv("PRETEND_TYPE") && IS_ON_DEVICE != host.should_move)
        printf("%s: it %s the host\n", host.name, host.should_move ? "stayed on" : "left");
    SHOW(cells);
}

/* Each needs a process that has not started its GPU. */
int main(void)
{
    for (size_t i = 0; i < sizeof hosts / sizeof *hosts; i++) {
        host = hosts[i];
        if (fork() == 0) {
            try_host();
            return EXIT_SUCCESS;
        }
        int status = 0;
        if (wait(&status) < 0 || status != 0)
            return EXIT_FAILURE;
    }
}
