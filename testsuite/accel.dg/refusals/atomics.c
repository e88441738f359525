/* Loops with atomics that must not run in parallel. */
#include <stdatomic.h>

void mixed(int n, int *bins, const int *keys, int *seen)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) { /* { dg-warning "depend on each other through 'bins'" } */
#pragma accel atomic
        bins[keys[i]]++;   /* { dg-message "one iteration writes" "" { target *-*-* } .-1 } */
        seen[i] = bins[0]; /* { dg-message "reads the same element" } */
    }
}

void spin_lock(int n, atomic_int *locks, const int *keys, int *bins)
{
#pragma accel parallel independent /* { dg-message "marked here" } */
    for (int i = 0; i < n; i++) {
        while (
            atomic_exchange(&locks[keys[i] & 7], 1)) /* { dg-warning "may wait here .* 'locks'" } */
            continue;
        bins[keys[i] & 7]++;
        locks[keys[i] & 7] = 0;
    }
}

void lock_that_looks_like_a_retry(int n, int *lock)
{
#pragma accel parallel /* { dg-message "marked here" } */
    for (int i = 0; i < n; i++) {
        int old = 0;
        while (!__atomic_compare_exchange_n(lock, &old, 1, 0, 5,
                                            5)) /* { dg-warning "may wait here" "" { target *-*-* } .-1 } */
            old &= ~1;
        __atomic_store_n(lock, 0, 5);
    }
}

void turns(int n, atomic_int *turn)
{
#pragma accel parallel /* { dg-message "marked here" } */
    for (int i = 0; i < n; i++) {
        while (*turn != i) /* { dg-warning "may wait here" } */
            continue;
        ++*turn;
    }
}

void tickets_given_back(int n, atomic_int *count, int *out)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) { /* { dg-warning "may depend on each other through 'out'" } */
        out[(*count)++] = i;      /* { dg-message "one iteration writes|the same element" } */
        if (i & 1)
            --*count;
    }
}

void tickets_that_overlap(int n, atomic_int *count, int *out)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) { /* { dg-warning "depend on each other through 'out'" } */
        int slot = (*count)++;
        out[slot] = i;     /* { dg-message "one iteration writes" } */
        out[slot + 1] = i; /* { dg-message "the same element" } */
    }
}

void too_wide(long double *sum)
{
#pragma accel atomic /* { dg-warning "needs a whole integer, pointer, float or double" } */
    *sum += 1;
}
