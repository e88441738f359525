/* Nothing is recovered or scaled. */
/* { dg-do run } */
/* { dg-additional-options "-fcx-limited-range -ffp-contract=off" } */
#define PARTS 0, -1.5, 3e30, 1e200, INFINITY
#include "arithmetic.h"
