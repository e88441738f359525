/* A loop that gives way keeps the meaning of OpenMP's clauses. */
/* { dg-do run } */
/* { dg-additional-options "-fopenmp" } */
#include <stdio.h>

enum { N = 40 };
double a[N], grid[N][N], scale = 3;

static double original_scale(void)
{
    return scale;
}

static void copies(int n, int width)
{
    int i = -1, last = 0, offset = 5;
    double sum = 1, fixed[4] = {1, 2, 3, 4}, work[width];
    work[0] = 7;
#pragma omp parallel for private(scale, fixed, work) firstprivate(offset, width) lastprivate(last) \
    reduction(+ : sum) schedule(dynamic, 4) num_threads(3) if (n > 2) default(shared)
#pragma accel parallel
    for (i = 0; i < n; i++) {
        if (i == 3)
            continue;
        scale = fixed[i % 4] = work[i % width] = i;
        a[i] = fixed[i % 4] + work[i % width] + offset + scale * original_scale();
        sum += a[i];
        last = i;
    }
    printf("%d %g %g %g %d %g\n", i, scale, fixed[0], work[0], last, sum);
}

static void counters(int n)
{
    int i = -1, j = -2;
#pragma accel parallel
#pragma omp parallel for collapse(2)
    for (i = 0; i < n; i++)
        for (j = n - 1; j >= 0; j -= 2)
            grid[i][j] = i + j;
    printf("%d %d %g\n", i, j, grid[2][3]);
#pragma omp parallel for simd
#pragma accel parallel
    for (i = 0; i < n; i++)
        a[i] = 2 * i;
    printf("%d %g\n", i, a[n - 1]);
}

static void inner_constructs(int n)
{
    int count = 0;
    double bins[4] = {0};
#pragma accel parallel
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        double row = 0;
#pragma omp simd reduction(+ : row)
        for (int j = 0; j < n; j++)
            row += grid[i][j];
#pragma omp atomic
        bins[i % 4] += row;
#pragma omp atomic
#pragma accel atomic
        count += 2;
    }
    printf("%d %g %g\n", count, bins[0], bins[3]);
}

int main(void)
{
    copies(N, 6);
    counters(N);
    inner_constructs(N);
}
