/* Infinities are recovered, and quotients scaled. Fusing would change which products overflow. */
/* { dg-do run } */
/* { dg-additional-options "-ffp-contract=off" } */
#define PARTS 0, -1.5, 3e30, 1e-310, -1.5e308, INFINITY, NAN
#include "arithmetic.h"
