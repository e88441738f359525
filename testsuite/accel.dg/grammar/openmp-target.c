/* Code that GCC may compile for an OpenMP target too calls nothing of accel's. */
/* { dg-do run } */
/* { dg-additional-options "-fopenmp -foffload=disable" } */
#include "../show.h"

static void on_target(int *a, int n)
{
#pragma accel parallel /* { dg-warning "it is in code for an OpenMP or OpenACC target" } */
    for (int i = 0; i < n; i++)
        a[i] += i;
}

static void on_both(int *a)
{
    a[3]++;
}

int main(void)
{
    int a[100] = {0};
    for (int step = 0; step < 3; step++) {
#pragma accel parallel
        for (int i = 0; i < COUNT(a); i++)
            a[i] = 2 * a[i] + 1;
        on_both(a);
    }
#pragma omp target map(a)
    {
#pragma accel parallel /* { dg-warning "it is in code for an OpenMP or OpenACC target" } */
        for (int i = 0; i < COUNT(a); i++)
            a[i] *= 3;
        on_target(a, COUNT(a));
        on_both(a);
    }
    SHOW(a);
}
