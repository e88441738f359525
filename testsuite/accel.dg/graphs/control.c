/* Graphs that nest, recur, run on several threads at once, and are left by longjmp. */
/* { dg-do run } */
/* { dg-additional-options "-pthread" } */
/* { dg-skip-oclgrind "it does not follow queues on several threads" } */
#include "kernels.h"

#include <pthread.h>
#include <setjmp.h>

static void halve(unsigned *a, int n)
{
#pragma accel graph name(halve)
    {
        if (n > N / 8) {
#pragma accel task name(low)
            halve(a, n / 2);
#pragma accel task name(high)
            halve(a + n / 2, n / 2);
        }
#pragma accel task name(join)
        mix(a, a, a + n / 2, n, n / 2);
    }
}

static void *work(void *array)
{
    for (int i = 0; i < 4; i++)
        halve(array, N);
    return NULL;
}

static jmp_buf escape;

static void give_up(unsigned *a, unsigned *b, int frame)
{
#pragma accel graph name(outer)
    {
#pragma accel task name(first)
        halve(a, N);
#pragma accel task name(second)
        {
            mix(b, a, b, frame, N);
            if (frame % 2)
                longjmp(escape, 1);
        }
    }
}

int main(void)
{
    static unsigned arrays[3][N];
    pthread_t threads[3];
    for (int i = 0; i < 3; i++) {
        fill(arrays[i], i);
        pthread_create(&threads[i], NULL, work, arrays[i]);
    }
    for (int i = 0; i < 3; i++) {
        pthread_join(threads[i], NULL);
        show(arrays[i]);
    }
    for (volatile int frame = 0; frame < 5; frame++) {
        if (setjmp(escape) == 0)
            give_up(arrays[0], arrays[1], frame);
        show(arrays[1]);
    }
}
