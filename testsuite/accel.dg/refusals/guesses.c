/* A retry loop that reads its old value twice is right on one thread, and loses updates on two. */
/* { dg-do compile } */

void count(int n, long *counts)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        long old, new;
        do {
            new = counts[i % 2] + 1;
            old = counts[i % 2]; /* { dg-warning "read it once" } */
        } while (!__sync_bool_compare_and_swap(&counts[i % 2], old, new));
    }
}

void raise_to(int n, long *most)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        long *at = &most[i % 2];
        while (*at < i && !__sync_bool_compare_and_swap(at, *at, i)) /* { dg-warning "once" } */
            continue;
    }
}

void reads_afresh_after_a_failure(int n, long *counts)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        long old = counts[i % 2];
        while (!__sync_bool_compare_and_swap(&counts[i % 2], old, old * 3 % 7))
            old = counts[i % 2];
    }
}
