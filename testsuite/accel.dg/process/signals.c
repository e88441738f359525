/* Handlers and the mask stay as they were, no thread of accel's or a driver's takes a signal that
   the program has blocked, and interruptions do no harm. */
/* { dg-do run } */
/* { dg-skip-oclgrind "it has threads and handlers of its own" } */
#include "../show.h"

#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

static unsigned values[1 << 20];
static volatile sig_atomic_t caught[NSIG];

static void note(int number)
{
    caught[number] = 1;
}

static void advance(void)
{
#pragma accel parallel
    for (int i = 0; i < COUNT(values); i++)
        values[i] = 3 * values[i] + i;
}

static void show_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGFPE, SIGUSR1, SIGUSR2, SIGPIPE, SIGXFSZ};
    sigset_t mask;
    sigprocmask(SIG_BLOCK, NULL, &mask);
    for (int i = 0; i < COUNT(numbers); i++) {
        struct sigaction action;
        sigaction(numbers[i], NULL, &action);
        printf("%d: %d %d %d\n", numbers[i], action.sa_handler == note,
               action.sa_handler == SIG_DFL, sigismember(&mask, numbers[i]));
    }
}

static void block_and_send(int number)
{
    sigset_t one;
    sigemptyset(&one);
    sigaddset(&one, number);
    sigprocmask(SIG_BLOCK, &one, NULL);
    kill(getpid(), number);
    advance();
    printf("caught while blocked: %d\n", caught[number]);
    sigprocmask(SIG_UNBLOCK, &one, NULL);
    printf("caught afterwards: %d\n", caught[number]);
}

int main(void)
{
    const struct sigaction interrupting = {.sa_handler = note};
    sigaction(SIGFPE, &interrupting, NULL);
    sigaction(SIGUSR1, &interrupting, NULL);
    sigaction(SIGALRM, &interrupting, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 2000}, {0, 2000}}, NULL);
    for (int step = 0; step < 5; step++)
        advance();
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    show_signals();
    block_and_send(SIGUSR1);
    SHOW(values);
}
