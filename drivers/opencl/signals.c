/* Keeps the program's signal handlers across calls into an OpenCL implementation. */
#include "drivers/opencl/signals.h"

#include <pthread.h>
#include <signal.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static unsigned open_brackets;
static struct sigaction saved[NSIG];
static _Thread_local stack_t saved_stack; /* LLVM replaces the stack that handlers run on, too */

/* Inside another bracket, the handlers in place may not be the program's. */
void signals_save(void)
{
    sigaltstack(NULL, &saved_stack);
    pthread_mutex_lock(&lock);
    if (open_brackets++ == 0)
        for (int number = 1; number < NSIG; number++)
            sigaction(number, NULL, &saved[number]);
    pthread_mutex_unlock(&lock);
}

void signals_restore(void)
{
    pthread_mutex_lock(&lock);
    for (int number = 1; number < NSIG; number++) {
        struct sigaction now;
        if (sigaction(number, NULL, &now) == 0 && now.sa_handler != saved[number].sa_handler)
            sigaction(number, &saved[number], NULL);
    }
    open_brackets--;
    pthread_mutex_unlock(&lock);
    sigaltstack(&saved_stack, NULL);
}
