/* Enough tiles for a large GPU to take its widest ones. */
/* { dg-do run } */
/* { dg-also-on "large-gpu" } */
/* { dg-skip-oclgrind "millions of elements" } */
#define M 1999
#define N 1921
#define K 21
#include "products.c"
