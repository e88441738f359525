/* accel.h is C89. */
/* { dg-additional-options "-std=c89 -pedantic -Wall -Wextra -Wstrict-prototypes" } */
#include <accel.h>

int has_pointer(const float *array)
{
    return accel_device_pointer(array) != 0;
}
