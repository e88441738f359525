/* && and ||, which branch on the variable itself. */
/* { dg-do run } */
#include "../show.h"

#include <stdbool.h>

static int a[2000];

static void judge(const int *values, int n, int limit)
{
    int all = 1, any = 0, each = 1;
    bool every = true, some = false;
#pragma accel parallel reduction(&& : all, every, each) reduction(|| : any, some)
    for (int i = 0; i < n; i++) {
        all = all && values[i] < limit;
        any = any || (values[i] > limit && values[n - 1 - i] > 3);
        each = values[i] > limit - 60 && each;
        every &= values[i] != limit;
        some = values[i] == limit + 1 || some;
    }
    printf("%d %d %d %d %d\n", all, each, any, every, some);
}

int main(void)
{
    FILL(a, 8);
    judge(a, COUNT(a), 50);
    judge(a, COUNT(a), 101);
    judge(a, COUNT(a), 500);
}
