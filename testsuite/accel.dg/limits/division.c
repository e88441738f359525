/* Float quotients and roots are rounded correctly, whatever the device offers for it. */
/* { dg-do run } */
/* { dg-also-on "no-fp64 level-zero-no-fp64 fpga intel-cpu" } */
/* { dg-skip-oclgrind "only arithmetic, and much of it" } */
#include <math.h>
#include <stdint.h>
#include <stdio.h>

// clang-format off
static const float edges[] = {0, INFINITY, NAN, 0x1p-149F, 0x3p-149F, 0x5p-149F, 0x1.fffffcp-127F,
                              0x1p-126F, 0x1.fffffep-126F, 0.25F, 0x1.fffffep-1F, 1, 0x1.000002p0F,
                              2, 3, 4, 0x1.fffffep1F, 0x1p127F, 0x1.fffffep127F};
// clang-format on
enum { EDGES = 2 * sizeof edges / sizeof *edges, COUNT = 1 << 20 };

static float x[COUNT], y[COUNT], quotients[COUNT], roots[COUNT];

static float edge(int index)
{
    return index % 2 ? -edges[index / 2] : edges[index / 2];
}

/* Short mantissas make exact results, and ties among the denormals. */
static float any_float(int is_short)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    union {
        uint32_t bits;
        float number;
    } view = {(uint32_t)(state >> 32) & (is_short ? 0xfff00000 : 0xffffffff)};
    return view.number;
}

static int differ(float one, float other)
{
    return isnan(one) ? !isnan(other) : one != other || !signbit(one) != !signbit(other);
}

int main(void)
{
    for (int i = 0; i < COUNT; i++) {
        x[i] = i < EDGES * EDGES ? edge(i / EDGES) : any_float(i % 4 == 0);
        y[i] = i < EDGES * EDGES ? edge(i % EDGES) : any_float(i % 2 == 0);
    }
#pragma accel parallel
    for (int i = 0; i < COUNT; i++) {
        quotients[i] = x[i] / y[i];
        roots[i] = sqrtf(x[i]);
    }
    int wrong = 0;
    for (int i = 0; i < COUNT; i++)
        if ((differ(quotients[i], x[i] / y[i]) || differ(roots[i], sqrtf(x[i]))) && wrong++ < 10)
            printf("%a and %a give %a and %a\n", x[i], y[i], quotients[i], roots[i]);
    printf("%d wrong\n", wrong);
}
