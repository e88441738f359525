/* Once the constants just before each loop are filled in, its variable turns out not to change. */
/* { dg-do run } */
#include "../show.h"

static int a[100], b[100];

static int weighted_by_zero(int sum, int n)
{
    int weight = 0;
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        sum += weight * a[i];
        b[i] = i;
    }
    return sum;
}

static int set_to_the_same(int n)
{
    int count = 0, state = 7;
#pragma accel parallel
    for (int i = 0; i < n; i++)
        if (a[i] > 50) {
            count += a[i];
            state = 7;
        }
    return count * 10 + state;
}

static int never_set(int last, int n)
{
    int is_wanted = 0;
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        b[i] += 2;
        if (is_wanted)
            last = a[i];
    }
    return last;
}

static int never_run(int sum)
{
#pragma accel parallel
    for (int i = 5; i < 5; i++)
        sum ^= a[i];
    return sum;
}

int main(void)
{
    FILL(a, 1);
    printf("%d\n", weighted_by_zero(3, COUNT(a)));
    printf("%d\n", set_to_the_same(COUNT(a)));
    printf("%d\n", never_set(4, COUNT(a)));
    printf("%d\n", never_run(5));
    SHOW(b);
}
