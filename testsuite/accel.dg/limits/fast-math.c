/* -ffast-math allows a device to flush denormals. */
/* { dg-do run } */
/* { dg-additional-options "-ffast-math" } */
/* { dg-also-on no-denormals } */
#include "scale.h"
