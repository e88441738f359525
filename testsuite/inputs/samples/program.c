/* A program with each kind of descriptor, and three kernels. */
#include <stdio.h>
#pragma GCC diagnostic ignored "-Wunknown-pragmas"

enum { COUNT = 1000 };

#pragma accel routine
int triple(int number);

static int a[COUNT], b[COUNT], c[COUNT];

int main(int argc, char **argv)
{
    (void)argv;
    long sum = 0;
#pragma accel data inout(c)
    {
#pragma accel graph name(both)
        {
#pragma accel task
#pragma accel parallel name(first)
            for (int i = 0; i < COUNT; i++)
                c[i] += triple(i);
        }
    }
    for (int round = 0; round < 3; round++) {
#pragma accel parallel name(second)
        for (int i = 0; i < COUNT; i++)
            a[i] += b[i] + c[i];
        for (int i = 0; i < COUNT / argc; i++)
            b[i] = a[i] % 7;
#pragma accel parallel name(third)
        for (int i = 0; i < COUNT; i++)
            sum += a[i] ^ b[i];
    }
    printf("%ld\n", sum);
}
