/* { dg-additional-options "-fplugin-arg-accel-report" } */
#include <stdio.h>
#include <stdlib.h>

enum { N = 4000, STEPS = 8 };

static void advance(unsigned *to, const unsigned *from, int n)
{
#pragma accel parallel          /* { dg-message "can run in parallel" } */
    for (int i = 0; i < n; i++) /* { dg-message "level 0|copies" } */
        to[i] = from[i] * 3 + i;
}

void unseen(void);
__attribute__((weak)) void replaceable(void)
{
}
extern volatile int stop;

void resident(unsigned *a, unsigned *b)
{
    for (int t = 0; t < STEPS; t++) { /* { dg-message "'a' and 'b' can stay .* across" } */
        advance(b, a, N);
        printf("%u\n", b[0]); /* { dg-bogus "leaves" } */
        advance(a, b, N);
    }
    unseen(); /* { dg-bogus "leaves" } */
}

void sequence(unsigned *a)
{
    advance(a, a, N); /* { dg-message "'a' can stay on the device from here to line 33" } */
    advance(a, a, N);
}

static void log_step(void)
{
    if (rand() % 9 == 0)
        unseen(); /* { dg-message "leaves the device here: 'unseen' may touch .*; define" } */
}

static void save(void)
{
    unseen();
}

static void halve(unsigned *a, int n)
{
    a[n] /= 2;
    if (n > 0)
        halve(a, n / 2);
}

void obstacles(unsigned *a, void (*callback)(void))
{
    advance(a, a, N); /* { dg-message "from here to line 58" } */
    log_step();
    advance(a, a, N);
    save(); /* { dg-message "in 'save', 'unseen' may touch" } */
    advance(a, a, N);
    halve(a, N - 1); /* { dg-message "'halve' is recursive" } */
    advance(a, a, N);
    callback(); /* { dg-message "a call through a pointer" } */
    advance(a, a, N);
    replaceable(); /* { dg-message "'replaceable' may be replaced" } */
    advance(a, a, N);
    __asm__ volatile(""); /* { dg-message "'asm' may touch" } */
    advance(a, a, N);
    __atomic_fetch_add(a, 1, __ATOMIC_RELAXED); /* { dg-message "other threads may look" } */
    while (!stop)                               /* { dg-message "a volatile access" } */
        advance(a, a, N);
}

void host_loops(unsigned *a)
{
    advance(a, a, N);           /* { dg-message "from here to line 79" } */
    for (int i = 0; i < N; i++) /* { dg-message "this host loop writes of 'a' .*mark it" } */
        a[i]++;
    advance(a, a, N);           /* { dg-message "from here to line 83" } */
    for (int i = 0; i < N; i++) /* { dg-message "if this host loop has more than 32 iterations" } */
        if (a[i] == 0)
            unseen(); /* { dg-message "'unseen' may touch" } */
    advance(a, a, N);
}

static unsigned total(const unsigned *a, int n)
{
    return n ? a[n - 1] + total(a, n / 2) : 0;
}

int readers(unsigned *a, const double *times, double now)
{
    int k = 0;
    advance(a, a, N);      /* { dg-message "from here to line 97" } */
    while (times[k] < now) /* { dg-message "copied back before this host loop: .* of 'times'" } */
        k++;
    advance(a, a, N); /* { dg-message "from here to line 99" } */
    k += total(a, N); /* { dg-message "copied back here: 'total' may read any memory" } */
    advance(a, a, N);
    return k;
}
