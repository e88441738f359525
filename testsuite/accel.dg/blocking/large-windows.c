/* Enough tiles for a large GPU to take its tallest ones. */
/* { dg-do run } */
/* { dg-launches 4 "group 128 1 1" } */
/* { dg-skip-oclgrind "too many elements" } */
#define HEIGHT 601
#define WIDTH 587
#include "windows.c"
