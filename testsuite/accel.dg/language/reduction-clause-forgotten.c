/* A maximum, its position and a sum accumulated in shared scalars with no clause given. */
/* { dg-do run } */
#include <math.h>
#include <stdio.h>

#define N 20011
static float load[N];

int main(void)
{
    for (int i = 0; i < N; i++)
        load[i] = (float)((i * 613 + 5) % 7919) * 0.5f;

    float peak = -INFINITY;
    long total = 0;
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        peak = fmaxf(peak, load[i]);
        total += (long)load[i];
    }

    float best = -1.0f;
    int best_at = -1;
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        if (load[i] > best) {
            best = load[i];
            best_at = i;
        }
    }
    printf("%.9g %ld %.9g %d\n", peak, total, best, best_at);
    return 0;
}
