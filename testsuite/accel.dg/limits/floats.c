/* A device that would give another answer, or none, is not used. */
/* { dg-do run } */
/* { dg-also-on "no-denormals level-zero-no-denormals" "flushes to zero; allow that with -ffast-math" } */
/* { dg-also-on "no-infinities rounds-toward-zero" "rounding to nearest, or infinities" } */
/* { dg-also-on no-64-bit-integers "lacks integers of 64 bits" } */
/* { dg-also-on big-endian "byte order" } */
/* { dg-also-on 32-bit-spirv "needs addresses of 64 bits" } */
/* { dg-also-on "embedded 32-bit-addresses" } */
#include "scale.h"
