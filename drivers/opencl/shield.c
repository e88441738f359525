/* Keeps the program's signal handlers and random numbers across calls into an OpenCL
 * implementation. */
#include "drivers/opencl/shield.h"

#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static unsigned open_brackets;
static struct sigaction saved[NSIG];
static _Thread_local stack_t saved_stack; /* LLVM replaces the stack that handlers run on, too */
static char *saved_random;
static int32_t spare_random[32];

/* Inside another bracket, the handlers in place may not be the program's. */
void shield_raise(void)
{
    sigaltstack(NULL, &saved_stack);
    pthread_mutex_lock(&lock);
    if (open_brackets++ == 0) {
        for (int number = 1; number < NSIG; number++)
            sigaction(number, NULL, &saved[number]);
        saved_random = initstate((unsigned)getpid(), (char *)spare_random, sizeof spare_random);
    }
    pthread_mutex_unlock(&lock);
}

void shield_lower(void)
{
    pthread_mutex_lock(&lock);
    for (int number = 1; number < NSIG; number++) {
        struct sigaction now;
        if (sigaction(number, NULL, &now) == 0 && now.sa_handler != saved[number].sa_handler)
            sigaction(number, &saved[number], NULL);
    }
    if (--open_brackets == 0)
        setstate(saved_random);
    pthread_mutex_unlock(&lock);
    sigaltstack(&saved_stack, NULL);
}
