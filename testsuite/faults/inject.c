/* Preloaded, this stands in for a vendor's library and makes a call of it fail. Every call takes
   only integers and pointers, so one wrapper suits them all.

   FAULT_LIBRARY names the real library, FAULT is "MODE CALL OCCURRENCE", and FAULT_LOG is a file
   that gets a line for each call. check.py describes the modes, and vendors.py defines CALLS. */
#include <dlfcn.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef CALLS
#define CALLS CALL(cuInit, .is_wait = false)
#define ERROR_STATUS 1
#endif

#define PARAMETERS                                                                                 \
    intptr_t a, intptr_t b, intptr_t c, intptr_t d, intptr_t e, intptr_t f, intptr_t g,            \
        intptr_t h, intptr_t i, intptr_t j, intptr_t k, intptr_t l, intptr_t m, intptr_t n
enum { MOST_ARGUMENTS = 14 };

struct call {
    const char *name;
    bool is_wait, creates;
    unsigned last; /* OpenCL's argument for a creation's status, or for a command's event */
    _Atomic(intptr_t (*)(PARAMETERS)) real;
};

static char mode[16], target[64];
static long occurrence;
static int log_file = -1;
static _Atomic long seen;
static _Atomic bool is_lost, is_doomed;
static _Atomic intptr_t failed_event;

__attribute__((constructor)) static void read_settings(void)
{
    const char *fault = getenv("FAULT"), *log = getenv("FAULT_LOG");
    int length = 0;
    if (fault && sscanf(fault, "%15s %63s %n", mode, target, &length) == 2)
        occurrence = strtol(fault + length, NULL, 10);
    if (log)
        log_file = open(log, O_WRONLY | O_CREAT | O_APPEND, 0600);
}

static bool is_mode(const char *name)
{
    return strcmp(mode, name) == 0;
}

static bool is_opencl(void)
{
    return strncmp(target, "cl", 2) == 0;
}

static intptr_t forward(struct call *call, const intptr_t *x)
{
    if (!call->real)
        call->real = dlsym(dlopen(getenv("FAULT_LIBRARY"), RTLD_NOW), call->name);
    return call->real(x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7], x[8], x[9], x[10], x[11],
                      x[12], x[13]);
}

/* No work goes on after a wait, even one that fails. */
static intptr_t fail(struct call *call, const intptr_t *arguments)
{
    if (call->is_wait)
        forward(call, arguments);
    if (call->creates)
        *(int *)arguments[call->last] = ERROR_STATUS;
    return call->creates ? 0 : ERROR_STATUS;
}

/* On OpenCL the command's own event tells of that, and on CUDA any later wait. */
static intptr_t drop_work(const struct call *call, const intptr_t *arguments)
{
    static struct call mark = {.name = "clEnqueueMarker"}, retain = {.name = "clRetainEvent"};
    is_doomed = !is_opencl();
    if (is_doomed)
        return 0;
    intptr_t *event = (intptr_t *)arguments[call->last];
    forward(&mark, (intptr_t[MOST_ARGUMENTS]){arguments[0], (intptr_t)event});
    failed_event = *event;
    return forward(&retain, (intptr_t[MOST_ARGUMENTS]){*event});
}

static bool awaits_failed_event(const struct call *call, const intptr_t *arguments)
{
    if (failed_event && strcmp(call->name, "clWaitForEvents") == 0)
        for (unsigned i = 0; i < (unsigned)arguments[0]; i++)
            if (((const intptr_t *)arguments[1])[i] == failed_event)
                return true;
    return false;
}

static intptr_t garble_source(struct call *call, intptr_t *arguments)
{
    static const char *text = "nonsense";
    arguments[2] = is_opencl() ? (intptr_t)&text : (intptr_t)text;
    arguments[3] = is_opencl() ? 0 : (intptr_t)strlen(text) + 1;
    return forward(call, arguments);
}

static bool is_due(const struct call *call)
{
    if (strcmp(call->name, target) != 0)
        return false;
    long count = ++seen;
    return is_mode("always") ? count >= occurrence : count == occurrence;
}

static intptr_t intercept(struct call *call, intptr_t *arguments)
{
    if (log_file >= 0)
        dprintf(log_file, "%s\n", call->name);
    if (strcmp(call->name, "cuGetErrorName") == 0)
        return forward(call, arguments);
    bool strikes = is_due(call);
    if ((strikes && is_mode("lost")) || (is_doomed && call->is_wait))
        is_lost = true;
    if (strikes && is_mode("late"))
        return drop_work(call, arguments);
    if (strikes && is_mode("garbled"))
        return garble_source(call, arguments);
    return strikes || is_lost || awaits_failed_event(call, arguments) ? fail(call, arguments)
                                                                      : forward(call, arguments);
}

#define CALL(function, ...)                                                                        \
    intptr_t function(PARAMETERS)                                                                  \
    {                                                                                              \
        static struct call call = {.name = #function, __VA_ARGS__};                                \
        return intercept(&call, (intptr_t[]){a, b, c, d, e, f, g, h, i, j, k, l, m, n});           \
    }
CALLS
