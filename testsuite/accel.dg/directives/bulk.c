/* A device may do memset and memcpy in a kept range, but they remain the host's writes. */
/* { dg-do run } */
#include <stdio.h>
#include <string.h>

enum { N = 1000 };
static int a[N], b[N];

static void bump(int *array)
{
#pragma accel parallel
    for (int i = 0; i < N; i++)
        array[i] = array[i] * 3 + i;
}

int main(void)
{
#pragma accel data inout(a, b)
    {
        bump(a);
        bump(b);
        memset(a, 1, sizeof a);
#pragma accel update device(a)
        bump(a);
        memcpy(b, a, sizeof b);
#pragma accel update device(b)
        bump(b);
    }
    printf("%d %d\n", a[7], b[7]);
#pragma accel data in(a)
    {
        bump(b);
        bump(a);
        memset(a, 2, sizeof a);
    }
    printf("%d %d\n", a[7], b[7]);
}
