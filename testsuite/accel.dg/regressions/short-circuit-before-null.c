/* Only the && keeps the loop from reading just before a null pointer. */
/* { dg-do run } */
/* { dg-runs-on device seq } */
/* { dg-stderr "reaches outside the program's memory" } */
#include "../show.h"

static int a[100];

static int has_large(const int *optional, int n)
{
    int any = 0;
#pragma accel parallel
    for (int i = 0; i < n; i++)
        any = any || (optional && optional[i - 5] > 90);
    return any;
}

int main(void)
{
    FILL(a, 1);
    printf("%d\n", has_large(a + 5, COUNT(a)));
    printf("%d\n", has_large(NULL, COUNT(a)));
}
