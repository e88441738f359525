/* Several reductions that start from values other than the identity, updated under a
   condition, twice in one iteration, or by subtraction. */
/* { dg-do run } */
#include <stdio.h>

#define N 5000
static int amount[N];

int main(void)
{
    for (int i = 0; i < N; i++)
        amount[i] = (i * 131) % 211 - 70;

    int events = 41;
    long balance = 1000000;
    unsigned product = 7, parity = 0xabcd;
    double level = 2500.5;
    for (int pass = 0; pass < 2; pass++) {
#pragma accel parallel reduction(+:events) reduction(+:balance) reduction(+:level) \
            reduction(*:product) reduction(^:parity)
        for (int i = 0; i < N; i++) {
            if (amount[i] > 0)
                events++;
            if (amount[i] > 100)
                events += 2;
            balance = balance - amount[i];
            level += 0.125 * (amount[i] + 70);
            product *= (unsigned)amount[i] | 1;
            parity ^= (unsigned)(amount[i] * (i + pass));
        }
        printf("%d %ld %u %u %.9g\n", events, balance, product, parity, level);
    }
    return 0;
}
