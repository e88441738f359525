/* OpenCL's built-in functions, which it allows up to 16 ULP. */
/* { dg-do run } */
/* { dg-skip-oclgrind "only arithmetic, and much of it" } */
/* { dg-final { scan-dump "*.cl" {= erfc\(} } } */
#define TOLERANCE 16
#include "every-function.h"
