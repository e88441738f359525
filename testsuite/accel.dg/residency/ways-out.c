/* However control leaves a hold, the host finds the latest contents. */
/* It has a nested function. */
/* { dg-do run } */
/* { dg-additional-options "-fexceptions -pthread" } */
#include "steps.h"

#include <pthread.h>
#include <setjmp.h>

static unsigned a[N];
static jmp_buf escape;

static void print_a(void)
{
    print_hash("a", a, N);
}

static void (*volatile print_unseen)(void) = print_a;

static void by_return(void)
{
    for (int step = 0;; step++) {
        advance(a, a, N);
        if (step == 2)
            return;
    }
}

static void give_up_at(int step)
{
    if (step == 2)
        longjmp(escape, 1);
}

static void by_longjmp(void)
{
    advance(a, a, N);
    if (setjmp(escape)) {
        a[1]++;
        advance(a, a, N);
        return;
    }
    for (int step = 0; step < STEPS; step++) {
        advance(a, a, N);
        give_up_at(step);
    }
}

static void by_computed_goto(void)
{
    static const void *const ways[] = {&&again, &&done};
    int step = 0;
again:
    advance(a, a, N);
    advance(a, a, N);
    goto *ways[++step == 2];
done:
    a[2]++;
}

static void by_nonlocal_goto(void)
{
    __label__ done;
    int step = 0;
    void count(void)
    {
        if (++step == 3)
            goto done;
    }
    for (;;) {
        advance(a, a, N);
        count();
    }
done:
    a[3]++;
}

static void print_on_leaving(const int *unused)
{
    (void)unused;
    print_a();
}

static void *unwind(void *unused)
{
    __attribute__((cleanup(print_on_leaving))) int guard = 0;
    for (int step = 0; step < STEPS; step++) {
        advance(a, a, N);
        if (step == 2)
            pthread_exit(unused);
    }
    return unused;
}

static void by_unwinding(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, unwind, NULL);
    pthread_join(thread, NULL);
}

static void into_the_middle_of_a_loop(void)
{
    int i = 0;
    advance(a, a, N);
    advance(a, a, N);
    if (a[5] % 2)
        goto odd;
    while (++i < N) {
        a[i] += a[i - 1];
    odd:
        a[i] ^= 1;
    }
    advance(a, a, N);
}

static void from_host_loops(void)
{
    for (int where = 5; where < N; where *= 20) {
        advance(a, a, N);
        for (int i = 0; i < N; i++) {
            a[i]++;
            if (i == where)
                print_unseen();
        }
    }
}

static void by_exit(void)
{
    atexit(print_a);
    for (int step = 0;; step++) {
        advance(a, a, N);
        if (step == 2)
            exit(0);
    }
}

int main(void)
{
    void (*const ways[])(void) = {by_return,        by_longjmp,   by_computed_goto,
                                  by_nonlocal_goto, by_unwinding, into_the_middle_of_a_loop,
                                  from_host_loops,  by_exit};
    fill(a, N);
    for (int way = 0;; way++) {
        ways[way]();
        print_unseen();
    }
}
