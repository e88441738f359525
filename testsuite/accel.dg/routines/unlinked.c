/* A loop whose routine turns out to be missing or unfit runs sequentially, and says why. */
/* { dg-do run } */
/* { dg-additional-sources "unlinked-aux.c unlinked-other-aux.c" } */
/* { dg-additional-options "-w" } */
/* { dg-runs-on seq } */
/* { dg-stderr "no device code for the routine 'unmarked'; compile its definition with" } */
/* { dg-stderr "the routine 'logs' cannot run in parallel: it calls 'printf'" } */
/* { dg-stderr "the routine 'counts' cannot run in parallel: it uses the variable 'calls'" } */
/* { dg-stderr "the routine 'is_even' is recursive" } */
/* { dg-stderr {'differs' is called as 'int32 \(int32\)' but defined as 'uint32 \(int32\)'} } */
/* { dg-stderr "another definition of 'replaced' has taken the routine's place" } */
/* { dg-stderr "the routine 'future' is from a newer compiler" } */
/* { dg-stderr "a routine may read 'total' before setting it" } */
/* { dg-stderr "a routine may read 'last' before setting it, or leave it unset" } */
#include <stdio.h>

#define ROUTINE _Pragma("accel routine")
ROUTINE int unmarked(int x);
ROUTINE void logs(int x);
ROUTINE int calls_counts(int x);
ROUTINE int is_even(int x);
ROUTINE int differs(int x);
ROUTINE int replaced(int x);
ROUTINE int future(int x);
ROUTINE void add(int x, int *total);
ROUTINE void keep_odd(int x, int *last);

int main(void)
{
    int a[6] = {0}, total = 0, last = 0;
#pragma accel parallel
    for (int i = 0; i < 6; i++)
        a[i] += unmarked(i);
#pragma accel parallel
    for (int i = 0; i < 6; i++)
        logs(a[i]);
#pragma accel parallel
    for (int i = 0; i < 6; i++)
        a[i] += calls_counts(i);
#pragma accel parallel
    for (int i = 0; i < 6; i++)
        a[i] += is_even(i);
#pragma accel parallel
    for (int i = 0; i < 6; i++)
        a[i] += differs(i);
#pragma accel parallel
    for (int i = 0; i < 6; i++)
        a[i] += replaced(i);
#pragma accel parallel
    for (int i = 0; i < 6; i++)
        a[i] += future(i);
#pragma accel parallel
    for (int i = 0; i < 6; i++)
        add(a[i], &total);
#pragma accel parallel
    for (int i = 0; i < 6; i++)
        keep_odd(i + 1, &last), a[i] += last;
    printf("%d %d %d\n", total, last, a[5]);
}
