/* Each retry loop guesses with a plain load. Under contention, an update is lost if that is
 * repeated. */
/* { dg-do run } */
/* { dg-skip-oclgrind "contention takes many iterations" } */
#include <stdio.h>
#include <string.h>

enum { N = 200000 };

union word {
    double number;
    unsigned long bits;
};

static double total;
static struct {
    int unused;
    union word words[2];
} record;

static void add(double *sum, double amount)
{
    union word old, new;
    do {
        old.number = *sum;
        new.number = old.number + amount;
    } while (!__sync_bool_compare_and_swap((unsigned long *)sum, old.bits, new.bits));
}

static void in_a_callee(double *sums)
{
#pragma accel parallel
    for (int i = 0; i < N; i++)
        add(&sums[i % 2], i % 5);
}

static void by_name(void)
{
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        union word old, new;
        do {
            old.number = total;
            new.number = old.number + i % 5;
        } while (!__sync_bool_compare_and_swap((unsigned long *)&total, old.bits, new.bits));
    }
}

static void as_a_union(void)
{
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        union word old, new;
        do {
            old = record.words[i % 2];
            new.number = old.number + i % 5;
        } while (!__sync_bool_compare_and_swap(&record.words[i % 2].bits, old.bits, new.bits));
    }
}

static void through_memcpy(double *sums)
{
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        union word old, new;
        do {
            memcpy(&old.bits, &sums[i % 2], sizeof old.bits);
            new.number = old.number + i % 5;
        } while (!__sync_bool_compare_and_swap((unsigned long *)&sums[i % 2], old.bits, new.bits));
    }
}

int main(void)
{
    double sums[2] = {0}, more[2] = {0};
    in_a_callee(sums);
    by_name();
    as_a_union();
    through_memcpy(more);
    printf("%ld %ld %ld %ld\n", (long)sums[0], (long)total, (long)record.words[1].number,
           (long)more[1]);
}
