/* One function called with separate, identical and shifted pointers. */
/* { dg-do run } */
/* { dg-runs-on device seq } */
/* { dg-stderr "'to' overlaps 'from'" } */
#include <stdio.h>

enum { N = 20000 };

__attribute__((noipa)) static void step(unsigned *to, const unsigned *from, int n)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        to[i] = from[i] * 3 + 1;
}

int main(void)
{
    static unsigned a[N + 1], b[N + 1];
    unsigned *targets[] = {b, a, a + 1, a}, *sources[] = {a, a, a, a + 1};
    for (int call = 0; call < 4; call++) {
        for (int i = 0; i <= N; i++)
            a[i] = i;
        step(targets[call], sources[call], N);
        unsigned check = 0;
        for (int i = 0; i <= N; i++)
            check = check * 31 + a[i] + 7 * b[i];
        printf("%u\n", check);
    }
    return 0;
}
