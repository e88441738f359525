/* Applies each function of <math.h> to special, everyday and huge arguments, at both types. Each
   result must be that of the C library, or within the includer's TOLERANCE of the long double one.
 */
#define _GNU_SOURCE
#include <float.h>
#include <math.h>
#include <stdio.h>

// clang-format off
#define EACH_FUNCTION(ONE, TWO, type, f)                                                           \
    ONE(exp, type, f) ONE(exp2, type, f) ONE(exp10, type, f) ONE(expm1, type, f) ONE(log, type, f) \
    ONE(log2, type, f) ONE(log10, type, f) ONE(log1p, type, f) ONE(cbrt, type, f)                  \
    ONE(sin, type, f) ONE(cos, type, f) ONE(tan, type, f) ONE(asin, type, f) ONE(acos, type, f)    \
    ONE(atan, type, f) ONE(sinh, type, f) ONE(cosh, type, f) ONE(tanh, type, f)                    \
    ONE(asinh, type, f) ONE(acosh, type, f) ONE(atanh, type, f) ONE(erf, type, f)                  \
    ONE(erfc, type, f) ONE(lgamma, type, f) ONE(tgamma, type, f) ONE(round, type, f)               \
    ONE(logb, type, f) TWO(pow, type, f) TWO(hypot, type, f) TWO(atan2, type, f)                   \
    TWO(fmod, type, f) TWO(remainder, type, f) TWO(fdim, type, f) TWO(nextafter, type, f)

static const double sizes[] = {0, INFINITY, NAN, 1e-310, 1e-40, 1e-9, 0.3, 0.5, 0.9, 1, 1.1, 2, 3,
                               7.7, 26.5, 88.5, 700.25, 123457, 1e22, 3e38, 1e300};
// clang-format on
enum { EDGES = 2 * sizeof sizes / sizeof *sizes, COUNT = EDGES * EDGES, FUNCTIONS = 34 };

static int failures;

static double edge(int index)
{
    return index % 2 ? -sizes[index / 2] : sizes[index / 2];
}

static int is_same(double one, double other)
{
    return isnan(one) ? isnan(other) : one == other && !signbit(one) == !signbit(other);
}

static void judge(const char *name, int is_float, double x, double y, double result, double host,
                  long double exact)
{
    long double unit = is_float ? fmaxl(fabsl(exact), FLT_MIN) * FLT_EPSILON
                                : fmaxl(fabsl(exact), DBL_MIN) * DBL_EPSILON;
    if (is_same(result, host) ||
        (isfinite(host) && exact != 0 && fabsl(result - exact) <= TOLERANCE * unit))
        return;
    if (failures++ < 40)
        printf("%s(%a, %a) is %a, not %a\n", name, x, y, result, host);
}

#define APPLY_ONE(name, type, f) results[row++][i] = name##f(x[i]);
#define APPLY_TWO(name, type, f) results[row++][i] = name##f(x[i], y[i]);
#define JUDGE(name, type, f, ...)                                                                  \
    judge(#name #f, sizeof(type) == sizeof(float), x[i], y[i], results[row++][i],                  \
          name##f(__VA_ARGS__), name##l(__VA_ARGS__));
#define JUDGE_ONE(name, type, f) JUDGE(name, type, f, x[i])
#define JUDGE_TWO(name, type, f) JUDGE(name, type, f, x[i], y[i])

#define CHECK(type, f)                                                                             \
    static void check_##type(void)                                                                 \
    {                                                                                              \
        static type x[COUNT], y[COUNT], results[FUNCTIONS][COUNT];                                 \
        for (int i = 0; i < COUNT; i++) {                                                          \
            x[i] = (type)edge(i / EDGES);                                                          \
            y[i] = (type)edge(i % EDGES);                                                          \
        }                                                                                          \
        _Pragma("accel parallel") for (int i = 0; i < COUNT; i++)                                  \
        {                                                                                          \
            int row = 0;                                                                           \
            EACH_FUNCTION(APPLY_ONE, APPLY_TWO, type, f)                                           \
        }                                                                                          \
        for (int i = 0; i < COUNT; i++) {                                                          \
            int row = 0;                                                                           \
            EACH_FUNCTION(JUDGE_ONE, JUDGE_TWO, type, f)                                           \
        }                                                                                          \
    }

CHECK(float, f)
CHECK(double, )

int main(void)
{
    check_float();
    check_double();
    printf("%d wrong\n", failures);
    return failures != 0;
}
