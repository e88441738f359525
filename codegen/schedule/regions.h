/* Making one region of several. */
#ifndef ACCEL_SCHEDULE_REGIONS_H
#define ACCEL_SCHEDULE_REGIONS_H

#include "codegen/air/build.h"

/* `starts` covers the id of every region. Each access to a region that has an entry there goes to
   `whole` instead, further on by that i64. */
void regions_merge(struct air_function *function, struct air_value *whole,
                   struct air_value *const *starts);

#endif
