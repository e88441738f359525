/* Nothing is recovered, but quotients keep their range. */
/* { dg-do run } */
/* { dg-additional-options "-fcx-fortran-rules -ffp-contract=off" } */
#define PARTS 0, -1.5, 3e30, 1e200, INFINITY
#include "arithmetic.h"
