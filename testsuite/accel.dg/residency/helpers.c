/* Timers, progress output, probes and a swap, all in helpers, cost only the bytes that they touch.
 */
/* { dg-do run } */
/* { dg-max-bytes 34000 } */
#include "steps.h"

#include <math.h>
#include <string.h>
#include <time.h>

struct probe {
    unsigned first, last;
};

static int call_count;
double elapsed;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}

static void swap(unsigned **one, unsigned **other)
{
    unsigned *first = *one;
    *one = *other;
    *other = first;
}

static void set_boundary(unsigned *array)
{
    static unsigned level;
    array[0] = array[N - 1] = ++level;
    call_count++;
}

static struct probe probe(const unsigned *array)
{
    return (struct probe){array[1], array[N - 2]};
}

static void print_progress(const char *label, int step, struct probe seen)
{
    char text[40];
    sprintf(text, "step %d", step);
    printf("%s, %-8s: %u %.3f %zu\n", label, text, seen.first, sqrt(seen.last), strlen(label));
    fflush(stdout);
}

static void check(unsigned value)
{
    if (value == 0xdeadbeef) {
        fprintf(stderr, "diverged\n");
        exit(1);
    }
}

static void advance_often(unsigned **from, unsigned **to, int count)
{
    if (count == 0)
        return;
    advance(*to, *from, N);
    swap(from, to);
    advance_often(from, to, count - 1);
}

int main(int argc, char **argv)
{
    unsigned *a = new_array(), *b = new_array();
    set_boundary(a);
    for (int step = 0; step < STEPS; step++) {
        double start = now();
        advance_often(&a, &b, 3);
        set_boundary(a);
        a[rand() % N] += 5;
        for (int i = 0; i < 4; i++)
            check(a[i * 500]);
        elapsed += now() - start;
        print_progress(argc > 5 ? argv[1] : "run", step, probe(a));
    }
    free(b);
    print_hash("a", a, N);
    printf("%d %d\n", call_count, elapsed >= 0);
    free(a);
}
