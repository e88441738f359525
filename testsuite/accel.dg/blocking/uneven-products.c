/* The widest tiles would leave most of a large GPU idle in a second round, so they are halved. */
/* { dg-do run } */
/* { dg-also-on "large-gpu" } */
/* { dg-skip-oclgrind "millions of elements" } */
#define M 1801
#define N 1299
#define K 37
#include "products.c"
