/* A call that a driver refuses is made once more, since giving up may lose the device's data. */
#ifndef ACCEL_RETRY_H
#define ACCEL_RETRY_H

#include "libgomp-offload/device.h"

/* Whether `call` succeeds, at the first try or at the second. */
#define TRY_TWICE(device, call)                                                                    \
    ((call) || __extension__({                                                                     \
         char *first_error = retry_prepare(device);                                                \
         retry_conclude(device, first_error, call);                                                \
     }))

char *retry_prepare(const struct device *device);
bool retry_conclude(const struct device *device, char *first_error, bool has_succeeded);

#endif
