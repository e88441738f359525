/* C11's atomics and GCC's built-ins, in every size. No result here depends on their order. */
/* { dg-do run } */
/* { dg-additional-options "-Wl,--no-as-needed -latomic" } */
/* { dg-env "ACCEL_VERIFY=1" } */
/* { dg-stderr "is not verified: its atomics happen in any order" } */
#include "../show.h"

#include <stdatomic.h>

enum { N = 600, BINS = 7 };

static int keys[N];
static _Atomic long total;
static _Atomic double energy;
static struct {
    atomic_int hits;
    _Atomic float mass;
    _Atomic short parity;
    _Atomic unsigned char wrapped;
    atomic_flag taken;
} cells[BINS];

static void operators(void)
{
    atomic_int odd = 5, winners = 0;
    _Atomic unsigned product = 1;
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        int bin = keys[i] % BINS;
        total -= keys[i];
        energy += keys[i] * 0.5;
        product *= keys[i] | 1;
        odd += keys[i] & 1;
        cells[bin].hits++;
        cells[bin].mass += keys[i];
        cells[bin].parity ^= keys[i] * -301;
        cells[bin].wrapped += keys[i];
        if (!atomic_flag_test_and_set(&cells[bin].taken))
            atomic_fetch_add_explicit(&winners, 1, memory_order_relaxed);
    }
    printf("%ld %g %u %d %d\n", total, energy, product, odd, winners);
    SHOW(cells);
}

static void built_ins(unsigned long *bits, signed char *bytes, int *last)
{
    long sum = 0;
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        __atomic_fetch_or(&bits[0], 1UL << keys[i] % 60, __ATOMIC_RELAXED);
        __sync_and_and_fetch(&bits[1], ~(1UL << keys[i] % 50));
        __atomic_nand_fetch(&bits[2], -1, __ATOMIC_ACQ_REL);
        sum += __atomic_sub_fetch(&bytes[1], 3, __ATOMIC_SEQ_CST);
        __atomic_store_n(&bytes[2], -7, __ATOMIC_RELEASE);
        atomic_thread_fence(memory_order_seq_cst);
        sum += __atomic_exchange_n(last, keys[i], __ATOMIC_RELAXED);
    }
    printf("%lx %lx %lx %d %d %d %ld\n", bits[0], bits[1], bits[2], bytes[0], bytes[1], bytes[2],
           sum + *last);
}

static void raise_to(atomic_int *most, int value)
{
    int seen = atomic_load(most);
    while (seen < value && !atomic_compare_exchange_weak(most, &seen, value))
        continue;
}

static void add_double(double *sum, double amount)
{
    union {
        double number;
        unsigned long bits;
    } old, new;
    do {
        old.number = *sum;
        new.number = old.number + amount;
    } while (!__sync_bool_compare_and_swap((unsigned long *)sum, old.bits, new.bits));
}

static void retries(double *sums)
{
    static int table[128], owner[BINS];
    atomic_int most = -1;
    int distinct = 0, claimed = 0;
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        raise_to(&most, keys[i]);
        add_double(&sums[keys[i] % BINS], keys[i]);
        int *own = &owner[keys[i] % BINS];
        if (*own == 0 && __sync_bool_compare_and_swap(own, 0, 9))
            claimed++;
        for (unsigned at = keys[i] * 5 & 127;; at = (at + 1) & 127) {
            int found = __sync_val_compare_and_swap(&table[at], 0, keys[i]);
            distinct += found == 0;
            if (found == 0 || found == keys[i])
                break;
        }
    }
    printf("%d %d %d %g %g\n", most, distinct, claimed, sums[0], sums[BINS - 1]);
}

int main(void)
{
    FILL(keys, 1);
    operators();
    built_ins((unsigned long[]){0, -1UL, 77}, (signed char[]){1, 2, 3}, &(int){4});
    retries((double[BINS]){1});
}
