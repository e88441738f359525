/* Reductions in memory by operators other than +, on narrow types, and flags. */
/* { dg-do run } */
#include "../show.h"

#include <math.h>

#define MAX(a, b) ((a) > (b) ? (a) : (b))

enum { SIZE = 3000, BINS = 23 };

static unsigned char keys[SIZE];
static short numbers[SIZE];
static float values[SIZE];

/* The zeros tie, and MAX lets a NaN wipe out all that came before it. */
static void floats(void)
{
    static float first[BINS], last[BINS], wiped[BINS], least[BINS];
    for (int k = 0; k < BINS; k++)
        first[k] = last[k] = wiped[k] = k == 5 ? NAN : -100;
#pragma accel parallel
    for (int i = 0; i < SIZE; i++) {
        int k = keys[i];
        if (values[i] > first[k])
            first[k] = values[i];
        last[k] = values[i] >= last[k] ? values[i] : last[k];
        wiped[k] = MAX(wiped[k], values[i] + i % 100);
        least[k] = fminf(least[k], values[i] - 1);
    }
    for (int k = 0; k < BINS; k++)
        printf("%g %g %g %g\n", first[k], last[k], wiped[k], least[k]);
}

static void integers(void)
{
    static struct {
        unsigned char count, brightest;
        short least;
        int most;
        long bits;
    } bins[BINS];
#pragma accel parallel
    for (int i = 0; i < SIZE; i++) {
        int k = keys[i];
        unsigned char level = numbers[i];
        bins[k].count += 5;
        if (level > bins[k].brightest)
            bins[k].brightest = level;
        if (i % 3 && numbers[i] < bins[k].least)
            bins[k].least = numbers[i];
        bins[k].most = MAX(bins[k].most, numbers[i]);
        bins[k].bits ^= 1L << i % 59;
    }
    SHOW(bins);
}

static void by_clause(unsigned *products, unsigned short *masks, int count)
{
#pragma accel parallel independent reduction(* : products[:count]) reduction(& : masks[:count])
    for (int i = 0; i < SIZE; i++) {
        products[keys[i] % count] *= 2 * i + 1;
        masks[keys[i] % count] &= ~(i % 401 == 0 ? 1 << i % 16 : 0);
    }
}

/* Any update makes a number 0 or 1, and the last bin has none. */
static void truths(void)
{
    static int all[BINS], any[BINS];
    static _Bool has_peak[BINS];
    for (int k = 0; k < BINS; k++)
        all[k] = any[k] = k % 3 * 2;
#pragma accel parallel
    for (int i = 0; i < SIZE; i++) {
        all[keys[i]] = all[keys[i]] && numbers[i] < 995;
        any[keys[i]] = numbers[i] < -995 || any[keys[i]];
        has_peak[keys[i]] |= numbers[i] > 995;
    }
    SHOW(all);
    SHOW(any);
    SHOW(has_peak);
}

static void sieve(char *is_composite, int limit, int *has_large)
{
#pragma accel parallel inout(is_composite[:limit])
    for (int i = 2; i < 40; i++)
        for (int j = i * i; j < limit; j += i) {
            is_composite[j] = 1;
            if (j > 1000)
                *has_large = 1;
        }
}

int main(void)
{
    static unsigned products[] = {1, 3, 5};
    static unsigned short masks[] = {0xffff, 0xfff0, 0xffff};
    static char is_composite[1500];
    int has_large = 0;
    FILL(numbers, 7);
    for (int i = 0; i < SIZE; i++) {
        keys[i] = i * 31 % 101 % (BINS - 1);
        values[i] = i % 97 == 0 ? NAN : numbers[i] % 3 ? -1 - i % 9 : numbers[i] % 2 ? 0.0 : -0.0;
        numbers[i] = i * 7919 % 2000 - 1000;
    }
    floats();
    integers();
    truths();
    by_clause(products, masks, COUNT(products));
    sieve(is_composite, COUNT(is_composite), &has_large);
    printf("%d\n", has_large);
    SHOW(products);
    SHOW(masks);
    SHOW(is_composite);
}
