/* accel's own library, as PTX has it, on every device. */
/* { dg-do run } */
/* { dg-env "ACCEL_MATH=portable" } */
/* { dg-skip-oclgrind "only arithmetic, and much of it" } */
#define TOLERANCE 4
#include "every-function.h"
