#include "testsuite/unit/codegen/samples.h"

#include "codegen/air/evaluate.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum { USUAL_SAMPLES = 3000 };

// clang-format off
static const double edges[] = {
    0, INFINITY, NAN, 0.5, 1, 1.5, 2, 2.5, 3, 10, 0x1.fffffep-2, 0x1.fffffffffffffp-2, 88.7, 89.4,
    103.9, 709.7, 710.4, 745, 0x1p23 + 1, 0x1p52 + 1, 0x1p53, FLT_TRUE_MIN, FLT_MIN, FLT_MAX,
    DBL_TRUE_MIN, DBL_MIN, DBL_MAX, M_PI_2, M_PI,
    /* The float and the double that lie closest to a multiple of pi / 2. */
    16367173 * 0x1p72, 6381956970095103 * 0x1p797};
// clang-format on

const unsigned edge_count = 2 * (sizeof edges / sizeof *edges);

double edge(unsigned index)
{
    return index % 2 ? -edges[index / 2] : edges[index / 2];
}

long start_sampling(long seed)
{
    srand48(seed); // NOLINT(cert-msc32-c,cert-msc51-cpp): a failure must repeat
    const char *asked = getenv("MATH_SAMPLES");
    if (!asked)
        return USUAL_SAMPLES;
    alarm(0);
    return strtol(asked, NULL, 10);
}

double sample_between(double low, double high)
{
    return low + (high - low) * (drand48() + drand48() * 0x1p-48);
}

double random_argument(enum air_type type)
{
    double sign = lrand48() % 2 ? 1 : -1,
           small = ldexp(sample_between(-1, 1), (int)-(lrand48() % 54));
    switch (lrand48() % 8) {
    case 0:
        return air_to_double(type, (uint64_t)mrand48() << 32 ^ (uint32_t)mrand48());
    case 1:
        return sign * exp2(sample_between(-30, 40));
    case 2:
        return sign * (double)(lrand48() % 4) + small;
    case 3:
        return sign * M_PI_2 * floor(exp2(sample_between(0, 32)));
    case 4:
        return sign * exp2(sample_between(0, 11));
    default:
        return ldexp(sample_between(-1, 1), (int)(lrand48() % 4));
    }
}

double rounded(enum air_type type, double number)
{
    return air_to_double(type, air_from_double(type, number));
}

bool is_same(double one, double other)
{
    return isnan(one) ? isnan(other) : one == other && !signbit(one) == !signbit(other);
}
