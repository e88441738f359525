/* `once` copies at the first execution, after a change of address or length, after `update` and
   after `exit`. */
/* { dg-do run } */
/* { dg-max-bytes 16400 } */
#include "step.h"

static int *result;

static void run(const int *table, int n)
{
    for (int i = 0; i < 3; i++)
#pragma accel graph once(table[:n])
    {
#pragma accel task
        step(result, table, n);
    }
#pragma accel update host(result[n - 1])
    printf("%d\n", result[n - 1]);
}

int main(void)
{
    int *one = new_array(N), *other = new_array(N), *state = new_array(10);
    result = new_array(N);
#pragma accel enter scratch(result[:N])
    run(one, N / 2);
    run(one, N);
    one[N - 1] = 50;
#pragma accel update device(one [N - 1:1])
    run(one, N);
    run(other, N);
    one[N - 1] = 60;
    run(one, N);
#pragma accel exit scratch(one[:N], other[:N])
    one[N - 1] = 70;
    run(one, N);
#pragma accel exit scratch(one[:N], result[:N])

    /* Even here, results are on the host when the block ends. */
    for (int i = 0; i < 3; i++) {
#pragma accel graph once(state[:10])
        {
            step(state, state, 10);
        }
        show(state, 10);
    }
}
