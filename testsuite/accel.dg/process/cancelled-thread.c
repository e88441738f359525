/* A marked loop is no cancellation point, even where the runtime waits or opens files. */
/* { dg-do run } */
/* { dg-additional-options "-pthread" } */
#include "../show.h"

#include <pthread.h>

static unsigned values[5000];

static void advance(void)
{
#pragma accel parallel
    for (int i = 0; i < COUNT(values); i++)
        values[i] = 3 * values[i] + i;
}

static void *work(void *unused)
{
    pthread_cancel(pthread_self());
    advance();
    advance();
    pthread_testcancel();
    advance();
    return unused;
}

int main(void)
{
    pthread_t thread;
    void *result;
    pthread_create(&thread, NULL, work, NULL);
    pthread_join(thread, &result);
    advance();
    printf("%d\n", result == PTHREAD_CANCELED);
    SHOW(values);
}
