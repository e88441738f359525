/* Each thread's last failure. Every module has a copy of its own. */
#include "drivers/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local char text[DRIVER_ERROR_BYTES];

const char *driver_error(void)
{
    return text;
}

bool driver_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return false;
}

bool driver_add_log(const char *log)
{
    size_t length = strlen(text);
    if (*log)
        snprintf(text + length, sizeof text - length, ", with this log:\n%s", log);
    return false;
}

void *driver_new(size_t bytes)
{
    void *memory = calloc(1, bytes);
    if (!memory)
        driver_fail("the host is out of memory");
    return memory;
}
