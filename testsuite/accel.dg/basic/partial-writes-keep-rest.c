/* Arrays that are only written, and only in part: the other elements must keep their values. */
/* { dg-do run } */
#include <stdio.h>

#define R 31
#define C 45
#define N (R * C)
struct pair {
    int kept, set;
};
static int src[N], inner[N], odd[N], chosen[N];
static struct pair pairs[N];

static void write_some(const int *in, int *a, int *b, int *c, struct pair *p)
{
#pragma accel parallel collapse(2)
    for (int r = 1; r < R - 1; r++)
        for (int k = 1; k < C - 1; k++)
            a[r * C + k] = in[r * C + k - 1] + in[(r + 1) * C + k];

#pragma accel parallel
    for (int i = 0; i < N / 2; i++)
        b[2 * i + 1] = in[i];

#pragma accel parallel
    for (int i = 0; i < N; i++) {
        if (in[i] % 3 == 0)
            c[i] = in[i];
        p[i].set = in[i] + i;
    }
}

int main(void)
{
    for (int i = 0; i < N; i++) {
        src[i] = (i * 67) % 509;
        inner[i] = odd[i] = chosen[i] = -1000 - i;
        pairs[i] = (struct pair){7 * i + 1, -1};
    }
    write_some(src, inner, odd, chosen, pairs);
    unsigned a = 0, b = 0, c = 0, d = 0;
    for (int i = 0; i < N; i++) {
        a = a * 31 + (unsigned)inner[i];
        b = b * 31 + (unsigned)odd[i];
        c = c * 31 + (unsigned)chosen[i];
        d = d * 31 + (unsigned)(pairs[i].kept * 3 + pairs[i].set);
    }
    printf("%u %u %u %u\n", a, b, c, d);
    return 0;
}
