/* Random numbers that are the same on every run. */
#ifndef ACCEL_BENCH_RANDOM_H
#define ACCEL_BENCH_RANDOM_H

#include <stdint.h>

/* Element `index` of random sequence `stream`; any thread may ask for any element. */
static inline uint64_t random_bits(uint64_t stream, uint64_t index)
{
    /* SplitMix64's mixing function. */
    uint64_t bits = ((stream << 40) + index + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

#endif
