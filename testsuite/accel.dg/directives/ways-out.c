/* A block ends on every way out, with its ranges as they were on entry. Each of the six costs one
   copy each way. */
/* { dg-do run } */
/* { dg-max-bytes 48000 } */
#include "step.h"

#include <setjmp.h>

static int evaluations;

static int count_evaluation(void)
{
    return evaluations++;
}

static void twice(int *a)
{
    step(a, a, N);
    step(a, a, N);
}

static int by_return(int *a, int n)
{
#pragma accel data inout(a[:n])
    {
        twice(a);
        a = NULL;
        if (n-- > 0)
            return n;
    }
    return 0;
}

static void by_longjmp(int *a, jmp_buf target)
{
#pragma accel data inout(a[:N])
    {
        twice(a);
        longjmp(target, 1);
    }
}

int main(void)
{
    int *const a = new_array(N), *const other = new_array(N);
    by_return(a, N);
    show(a, N);
    for (int i = 0;; i++) {
        show(a, N);
#pragma accel graph inout(a[:N])
        {
#pragma accel task
            twice(a);
#pragma accel task
            if (i == 0)
                continue;
            break;
        }
    }
    show(a, N);
#pragma accel data inout(a [count_evaluation():N])
    {
        twice(a);
        goto after;
    }
after:
    show(a, N);
    if (evaluations < 2)
#pragma accel data inout(a[:N])
        twice(a);
    else
        puts("the range was evaluated again");
    show(a, N);
    static jmp_buf target;
#pragma accel data in(other[:N])
    if (!setjmp(target))
        by_longjmp(a, target);
    show(a, N);
}
