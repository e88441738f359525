#include "libgomp-offload/transfer/retry.h"

#include "libgomp-offload/support.h"

#include <stdatomic.h>
#include <stdlib.h>

/* OpenCL finds that memory has run out only when a buffer is first used. */
char *retry_prepare(const struct device *device)
{
    char *error = new_text("%s", device->back_end->driver->error());
    if (device->handle)
        pool_trim((struct pool *)&device->pool);
    return error;
}

bool retry_conclude(const struct device *device, char *first_error, bool has_succeeded)
{
    static atomic_flag has_said = ATOMIC_FLAG_INIT;
    if (has_succeeded && !atomic_flag_test_and_set(&has_said))
        say("%s needed a second try: %s; nothing is lost, but check the device if this recurs",
            device->name, first_error);
    free(first_error);
    return has_succeeded;
}
