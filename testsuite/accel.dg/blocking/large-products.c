/* Enough tiles for a large GPU to take its widest ones. */
/* { dg-do run } */
/* { dg-skip-oclgrind "millions of elements" } */
#define M 1801
#define N 1299
#define K 21
#include "products.c"
