/* histogram with bins for each gang, by hand: GCC's OpenACC has no array reductions. */
#include "testsuite/bench/workloads/loops.h"

enum { PIECE = 1 << 16 };

void histogram(int n, const unsigned char *bytes, int *bins)
{
#pragma acc parallel loop gang vector deviceptr(bins)
    for (int bin = 0; bin < BINS; bin++)
        bins[bin] = 0;

#pragma acc parallel loop gang vector_length(256) deviceptr(bytes, bins)
    for (int start = 0; start < n; start += PIECE) {
        int end = n - start < PIECE ? n : start + PIECE;
        int own[BINS];
#pragma acc loop vector
        for (int bin = 0; bin < BINS; bin++)
            own[bin] = 0;
#pragma acc loop vector
        for (int i = start; i < end; i++) {
#pragma acc atomic update
            own[bytes[i]]++;
        }
#pragma acc loop vector
        for (int bin = 0; bin < BINS; bin++) {
#pragma acc atomic update
            bins[bin] += own[bin];
        }
    }
}
