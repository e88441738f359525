/* What cannot be offloaded gets a warning at its own line. */
#include <stdio.h>
#include <stdlib.h>

int elsewhere(int x);
_Thread_local int own;

static int factorial(int x)
{
    return x < 2 ? 1 : x * factorial(x - 1); /* { dg-warning "'factorial' is recursive" } */
}

void calls(int *a, int n, int (*function)(int))
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        a[i] = rand(); /* { dg-warning "it calls 'rand', whose effects are unknown" } */
#pragma accel parallel
    for (int i = 0; i < n; i++)
        printf("%d\n", a[i]); /* { dg-warning "it calls 'printf'" } */
#pragma accel parallel
    for (int i = 0; i < n; i++)
        a[i] = elsewhere(i); /* { dg-warning "it calls 'elsewhere'" } */
#pragma accel parallel
    for (int i = 0; i < n; i++)
        a[i] = function(i); /* { dg-warning "calls a function through a pointer" } */
#pragma accel parallel
    for (int i = 0; i < n; i++)
        a[i] = factorial(i);
}

void data(int *a, volatile int *port, const long double *wide, int n)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        a[i] = *port; /* { dg-warning "'port' is volatile" } */
#pragma accel parallel
    for (int i = 0; i < n; i++)
        a[i] = own; /* { dg-warning "'own' is thread-local" } */
#pragma accel parallel
    for (int i = 0; i < n; i++)
        a[i] = (int)wide[i]; /* { dg-warning "devices have no 'long double'" } */
#pragma accel parallel
    for (int i = 0; i < n; i++)
        __asm__ volatile(""); /* { dg-warning "'asm' has unknown effects" } */
}

void counts(int *a, int n)
{
#pragma accel parallel
    for (int i = 1; i < n; i *= 2) /* { dg-warning "number of iterations is not known" } */
        a[i] = 0;
#pragma accel parallel
    for (int i = 0; a[i]; i++) /* { dg-warning "number of iterations is not known" } */
        a[i] = 1;
}
