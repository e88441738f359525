/* After a routine has jumped out of a loop, later loops are not taken to be within it. */
/* { dg-do run } */
/* { dg-additional-sources "jump-out-aux.c" } */
/* { dg-runs-on device seq } */
/* { dg-stderr "the routine 'check' cannot run in parallel" } */
/* { dg-max-bytes 8000 } */
/* { dg-warning "it calls 'longjmp'" "in the other file" { target *-*-* } 0 } */
#include "../show.h"

#include <setjmp.h>

extern jmp_buf way_out;
#pragma accel routine
int check(int value);

enum { N = 1000 };
static int inputs[N] = {[7] = -1}, cells[N];

__attribute__((noipa)) static void validate(void)
{
#pragma accel parallel
    for (int i = 0; i < N; i++)
        inputs[i] = check(inputs[i]);
}

int main(void)
{
    if (!setjmp(way_out))
        validate();
#pragma accel data inout(cells)
    for (int step = 0; step < 20; step++) {
#pragma accel parallel
        for (int i = 0; i < N; i++)
            cells[i] += i;
    }
    SHOW(cells);
}
