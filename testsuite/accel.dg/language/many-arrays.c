/* More arrays than a kernel can take as arguments, on OpenCL and on CUDA. Some overlap, and one is
   null. */
/* { dg-do run } */
#include "../show.h"

#define TEN(F, t) F(t##0) F(t##1) F(t##2) F(t##3) F(t##4) F(t##5) F(t##6) F(t##7) F(t##8) F(t##9)
#define FIFTY(F, t) TEN(F, t##0) TEN(F, t##1) TEN(F, t##2) TEN(F, t##3) TEN(F, t##4)
#define FIRST(F) FIFTY(F, 1) FIFTY(F, 2) FIFTY(F, 3) FIFTY(F, 4) FIFTY(F, 5)
#define ALL(F)                                                                                     \
    FIRST(F) FIFTY(F, 6) FIFTY(F, 7) FIFTY(F, 8) FIFTY(F, 9) FIFTY(F, 10) TEN(F, 110) TEN(F, 111)

#define DECLARE(k) const short *row##k = samples + k * 50 + k % 7 * 9;
#define TERM(k) mix = mix * 3 + row##k[i];

enum { N = 20 };
static short samples[60000];
static unsigned out[N];

static void combine(const unsigned *extra)
{
    ALL(DECLARE)
    unsigned total = 0;
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        unsigned mix = extra ? extra[i] : 0;
        ALL(TERM)
        out[i] = mix;
        total += mix;
    }
    SHOW(out);
    printf("%u\n", total);
}

int main(void)
{
    FILL(samples, 1);
    combine(NULL);
    combine(out);
}
