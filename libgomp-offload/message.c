/* What the runtime tells the user. */
#include "libgomp-offload/message.h"

#include "libgomp-offload/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_CAUSE_BYTES = 4096 };

void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    flockfile(stderr);
    fputs("accel: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
    va_end(arguments);
}

bool setback_note(struct setback *setback, const char *remedy, const char *format, ...)
{
    if (setback->cause)
        return false;
    *setback = (struct setback){.cause = new_zeroed(MAX_CAUSE_BYTES, 1), .remedy = remedy};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(setback->cause, MAX_CAUSE_BYTES, format, arguments);
    va_end(arguments);
    return false;
}

bool setback_note_fault(struct setback *setback, const char *cause)
{
    setback_note(setback, "check the device with accel-info, or choose another with ACCEL_DEVICE",
                 "%s", cause);
    setback->is_fault = setback->quotes_driver = true;
    return false;
}

void setback_clear(struct setback *setback)
{
    free(setback->cause);
    *setback = (struct setback){0};
}
