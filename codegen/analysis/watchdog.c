/* The timer counts processor time, so a busy machine does not set it off. */
#include "codegen/analysis/watchdog.h"

#include <signal.h>
#include <sys/time.h>

static isl_ctx *volatile watched;
static struct sigaction earlier_action;

/* This only sets a flag. */
static void abort_isl(int signal)
{
    (void)signal;
    isl_ctx_abort(watched);
}

static void set_timer(unsigned milliseconds)
{
    struct itimerval once = {.it_value = {milliseconds / 1000, milliseconds % 1000 * 1000L}};
    setitimer(ITIMER_VIRTUAL, &once, NULL);
}

void watchdog_start(isl_ctx *isl, unsigned milliseconds)
{
    watched = isl;
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = abort_isl, .sa_flags = SA_RESTART},
              &earlier_action);
    set_timer(milliseconds);
}

void watchdog_stop(void)
{
    set_timer(0);
    sigaction(SIGVTALRM, &earlier_action, NULL);
}
