/* Which OpenMP loops give way to a directive, and which are left to OpenMP with a warning. */
/* { dg-additional-options "-fopenmp" } */
#include <omp.h>

#define BOTH _Pragma("accel parallel") _Pragma("omp parallel for")

void giving_way(int n, int a[n][n])
{
    BOTH
    for (int i = 0; i < n; i++)
#pragma accel seq
        for (int j = 0; j < n; j++)
            a[i][j] = 0;
#pragma omp simd
#pragma accel parallel
    for (int i = 0; i < n; i++)
        a[0][i] = 1;
#pragma accel parallel collapse(2)
    for (int i = 0; i < n; i++)
#pragma omp simd
        for (int j = 0; j < n; j++)
            a[i][j] = 2;
#pragma omp parallel for
    for (int i = 0; i < n; i++)
#pragma accel parallel
        for (int j = 0; j < n; j++)
            a[i][j] = 3;
#pragma GCC unroll 4
#pragma accel parallel
    for (int i = 0; i < n; i++)
        a[0][i] = 4;
}

static int thread(void)
{
    return omp_get_thread_num();
}

void staying(int n, int a[n][n], int k)
{
#pragma omp parallel for
#pragma accel parallel /* { dg-warning "loop that calls 'omp_get_thread_num'" } */
    for (int i = 0; i < n; i++)
        a[0][i] = thread();
#pragma omp parallel
#pragma omp for simd
#pragma accel parallel /* { dg-warning "loop that is neither 'parallel for' nor 'simd'" } */
    for (int i = 0; i < n; i++)
        a[0][i]++;
#pragma accel parallel /* { dg-warning "loop that is neither 'parallel for' nor 'simd'" } */
#pragma omp for
    for (int i = 0; i < n; i++)
        a[0][i]++;
#pragma accel parallel /* { dg-warning "loop that needs its clause 'linear'" } */
#pragma omp simd linear(k)
    for (int i = 0; i < n; i++)
        a[0][i] = k++;
#pragma accel parallel /* { dg-warning "loop that collapses a nest that is not rectangular" } */
#pragma omp parallel for collapse(2)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++)
            a[i][j] = 0;
#pragma accel parallel /* { dg-warning "loop that holds another construct" } */
#pragma omp parallel for
    for (int i = 0; i < n; i++)
#pragma omp critical
        k++;
#pragma accel parallel
    for (int i = 0; i < n; i++)
#pragma omp critical /* { dg-warning "an OpenMP or OpenACC construct inside it" } */
        k++;
}
