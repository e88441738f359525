/* ACCEL_VERIFY says nothing about sound loops, and runs none of them twice over. */
/* { dg-do run } */
/* { dg-env "ACCEL_VERIFY=1" } */
/* { dg-env "OMP_NUM_THREADS=3" } */
#include "../show.h"

#include <math.h>

enum { N = 3000 };
static struct particle {
    float speed;
    short hits;
    double place;
} particles[N];
static float x[N], residues[N];
static int counts[N];

static void add(int *to, int *again, const int *from)
{
#pragma accel parallel
    for (int i = 0; i < N; i += 2) {
        to[i] += from[i] + 1;
        again[i] *= 3;
    }
}

int main(void)
{
    FILL(counts, 1);
    for (int i = 0; i < N; i++)
        x[i] = (float)(i - N / 2) * 0.37f + 0.185f;
    add(counts, counts, counts);
    SHOW(counts);

    float balance = 0, least = INFINITY;
    unsigned char small = 7;
    int found = -1;
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        balance += x[i];
        least = fminf(least, x[i]);
        small += counts[i];
        residues[i] = i == 5 ? NAN : x[i] * 1.1f - x[i % 9 * 300] * 1.1f;
        if (counts[i] % 3 == 1) {
            found = i;
            particles[i].hits++;
            particles[i].speed += x[i] * 0.3f + 1;
            particles[i].place -= particles[i].speed * 0.1;
        }
    }
    /* This sum cancels, so only the sequential order gives these digits. */
    printf("%g %g %d %d\n", balance, least, small, found);
    SHOW(particles);
    SHOW(residues);
}
