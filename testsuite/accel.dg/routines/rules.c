/* A routine that breaks the rules gets a warning where it is defined. */
#include <stdio.h>
#include <stdlib.h>

int calls;
extern const double unsized[];
double unmarked(double x);

#pragma accel routine
int counts(int x) /* { dg-warning "call 'counts' run sequentially: it uses the variable 'calls'; declare that 'const'" } */
{
    return x + calls++;
}

#pragma accel routine
double looks_up(int i) /* { dg-warning "the size of 'unsized' is not known" } */
{
    return unsized[i];
}

#pragma accel routine
void prints(int x)
{
    printf("%d\n", x); /* { dg-warning "call 'prints' run sequentially: it calls 'printf'" } */
}

#pragma accel routine
void *allocates(int bytes)
{
    return malloc(bytes); /* { dg-warning "call 'allocates' run sequentially: .*'malloc'" } */
}

#pragma accel routine
int factorial(int n)
{
    return n ? n * factorial(n - 1) : 1; /* { dg-warning "'factorial' is recursive" } */
}

#pragma accel routine
double passes_on(double x)
{
    return unmarked(x); /* { dg-warning "it calls 'unmarked'.*'#pragma accel routine'" } */
}

#pragma accel routine
void overwrites(const int *fixed)
{
    *(int *)fixed = 1; /* { dg-warning "it may write to 'fixed', which is declared 'const'" } */
}

#pragma accel routine
double follows(double **rows, int i)
{
    return rows[i][0]; /* { dg-warning "'rows' is reached through a pointer that it loads" } */
}

#pragma accel routine
int first(int count, ...) /* { dg-warning "it takes variable arguments" } */
{
    return count;
}

#pragma accel routine
int middle(int count)
{
    int squares[count]; /* { dg-warning "'squares' has a variable length" } */
    for (int i = 0; i < count; i++)
        squares[i] = i * i;
    return squares[count / 2];
}

/* No other file can call this one. */
#pragma accel routine
static inline int own(void)
{
    return calls;
}
