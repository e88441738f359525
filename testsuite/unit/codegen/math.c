/* Holds the math library to the bounds of doc/math.md, against MPFR. With MATH_SAMPLES in the
   environment, it tries that many arguments for each function and prints the worst errors. */
#include "codegen/air/build.h"
#include "codegen/air/evaluate.h"
#include "codegen/schedule/steps.h"
#include "testsuite/unit/codegen/examples.h"
#include "testsuite/unit/codegen/portable.h"
#include "testsuite/unit/codegen/samples.h"
#include "testsuite/unit/unit.h"

#include <float.h>
#include <math.h>
#include <mpfr.h>
#include <stdio.h>
#include <stdlib.h>

enum { REFERENCE_BITS = 80 };

struct promise {
    int (*unary)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
    int (*binary)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
    double bound; /* in ULP */
};

static int log_of_gamma(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    return mpfr_lgamma(result, &(int){0}, x, rounding);
}

/* The functions that are left out must give the very result of the C library. */
static const struct promise promises[MATH_FUNCTION_COUNT] = {
    [MATH_exp] = {mpfr_exp, .bound = 1},
    [MATH_exp2] = {mpfr_exp2, .bound = 1},
    [MATH_exp10] = {mpfr_exp10, .bound = 1},
    [MATH_expm1] = {mpfr_expm1, .bound = 1},
    [MATH_log] = {mpfr_log, .bound = 1},
    [MATH_log2] = {mpfr_log2, .bound = 2},
    [MATH_log10] = {mpfr_log10, .bound = 1},
    [MATH_log1p] = {mpfr_log1p, .bound = 1},
    [MATH_pow] = {.binary = mpfr_pow, .bound = 1},
    [MATH_cbrt] = {mpfr_cbrt, .bound = 1},
    [MATH_hypot] = {.binary = mpfr_hypot, .bound = 2},
    [MATH_sin] = {mpfr_sin, .bound = 1},
    [MATH_cos] = {mpfr_cos, .bound = 1},
    [MATH_tan] = {mpfr_tan, .bound = 2},
    [MATH_asin] = {mpfr_asin, .bound = 1},
    [MATH_acos] = {mpfr_acos, .bound = 1},
    [MATH_atan] = {mpfr_atan, .bound = 2},
    [MATH_atan2] = {.binary = mpfr_atan2, .bound = 2},
    [MATH_sinh] = {mpfr_sinh, .bound = 1},
    [MATH_cosh] = {mpfr_cosh, .bound = 1},
    [MATH_tanh] = {mpfr_tanh, .bound = 1},
    [MATH_asinh] = {mpfr_asinh, .bound = 1},
    [MATH_acosh] = {mpfr_acosh, .bound = 1},
    [MATH_atanh] = {mpfr_atanh, .bound = 1},
    [MATH_erf] = {mpfr_erf, .bound = 2},
    [MATH_erfc] = {mpfr_erfc, .bound = 5},
    [MATH_lgamma] = {log_of_gamma, .bound = 3},
    [MATH_tgamma] = {mpfr_gamma, .bound = 3},
};

struct subject {
    enum math_function function;
    enum air_type type;
    double worst, worst_x, worst_y;
};

static double portable(enum math_function function, enum air_type type, double x, double y)
{
    return (type == AIR_F32 ? portable_float : portable_double)(function, x, y);
}

/* In units of the last place of the exact result, or of `least` if that is larger. */
static double distance(enum air_type type, double result, mpfr_ptr exact, double least)
{
    double nearest = rounded(type, mpfr_get_d(exact, MPFR_RNDN));
    if (!mpfr_regular_p(exact) || isinf(nearest) || isnan(result) ||
        !signbit(result) != !signbit(nearest))
        return is_same(result, nearest) ? 0 : INFINITY;
    long exponent = mpfr_get_exp(exact) - 1;
    if (exponent < ilogb(least))
        exponent = ilogb(least);
    mpfr_sub_d(exact, exact, result, MPFR_RNDN);
    mpfr_mul_2si(exact, exact, (type == AIR_F32 ? FLT_MANT_DIG : DBL_MANT_DIG) - 1 - exponent,
                 MPFR_RNDN);
    return fabs(mpfr_get_d(exact, MPFR_RNDN));
}

static double error_at(enum math_function function, enum air_type type, double x, double y)
{
    const struct promise *promise = &promises[function];
    double result = portable(function, type, x, y);
    if (promise->bound == 0)
        return is_same(result, math_evaluate(function, type, x, y)) ? 0 : INFINITY;
    MPFR_DECL_INIT(exact, REFERENCE_BITS);
    MPFR_DECL_INIT(second, DBL_MANT_DIG);
    mpfr_set_d(exact, x, MPFR_RNDN);
    mpfr_set_d(second, y, MPFR_RNDN);
    if (promise->unary)
        promise->unary(exact, exact, MPFR_RNDN);
    else
        promise->binary(exact, exact, second, MPFR_RNDN);
    double least = type == AIR_F32 ? FLT_MIN : DBL_MIN;
    return distance(type, result, exact, function == MATH_lgamma && x < -2 ? 1 : least);
}

static void try(struct subject *subject, double x, double y)
{
    x = rounded(subject->type, x);
    y = rounded(subject->type, y);
    if (math_functions[subject->function].shape == MATH_SCALING)
        y = fmax(fmin(y, 0x1p30), -0x1p30);
    double error = error_at(subject->function, subject->type, x, y);
    if (!(error <= subject->worst))
        *subject = (struct subject){subject->function, subject->type, error, x, y};
}

static void try_random(struct subject *subject)
{
    double x = random_argument(subject->type), y = random_argument(subject->type);
    double range = log(subject->type == AIR_F32 ? FLT_MAX : DBL_MAX);
    if (subject->function == MATH_pow && lrand48() % 2)
        y = sample_between(-1.2, 1) * range / log(fabs(x));
    try(subject, x, y);
}

static void try_edges(struct subject *subject)
{
    for (unsigned i = 0; i < edge_count; i++)
        for (unsigned j = 0; j < (math_operand_count(subject->function) == 2 ? edge_count : 1); j++)
            try(subject, edge(i), edge(j));
}

static void check_bounds(enum air_type type)
{
    for (enum math_function function = 0; function < MATH_FUNCTION_COUNT; function++) {
        struct subject subject = {function, .type = type};
        long samples = start_sampling(function);
        try_edges(&subject);
        for (long i = 0; i < samples; i++)
            try_random(&subject);
        bool is_within = subject.worst <= promises[function].bound;
        if (getenv("MATH_SAMPLES") || !is_within)
            printf("%s %s: %.2f ULP at %a, %a\n", air_type_spellings[type],
                   math_functions[function].name, subject.worst, subject.worst_x, subject.worst_y);
        CU_ASSERT(is_within);
    }
}

UNIT_TEST(float_functions_keep_their_bounds)
{
    check_bounds(AIR_F32);
}

UNIT_TEST(double_functions_keep_their_bounds)
{
    check_bounds(AIR_F64);
}

static void check_powers(enum air_type type, int base)
{
    double power = 1;
    for (int exponent = 0; power < (type == AIR_F32 ? 0x1p24 : 0x1p53); exponent++) {
        CU_ASSERT_EQUAL(portable(MATH_pow, type, base, exponent), power);
        if (exponent == 2)
            CU_ASSERT_EQUAL(portable(MATH_pow, type, power, 0.5), base);
        if (exponent == 3)
            CU_ASSERT_EQUAL(portable(MATH_cbrt, type, power, 0), base);
        if (base == 2 || base == 10) {
            CU_ASSERT_EQUAL(portable(base == 2 ? MATH_exp2 : MATH_exp10, type, exponent, 0), power);
            CU_ASSERT_EQUAL(portable(base == 2 ? MATH_log2 : MATH_log10, type, power, 0), exponent);
        }
        power *= base;
    }
}

UNIT_TEST(whole_results_are_exact)
{
    for (enum air_type type = AIR_F32; type <= AIR_F64; type++) {
        for (int base = 2; base < 1000; base++)
            check_powers(type, base);
        double factorial = 1;
        for (int n = 1; n <= (type == AIR_F32 ? 14 : 23); n++) {
            CU_ASSERT_EQUAL(portable(MATH_tgamma, type, n, 0), factorial);
            factorial *= n;
        }
    }
}

static void check_inlined(enum math_function called, enum air_type type)
{
    struct air_function *function = air_function_new("f");
    struct air_builder builder = air_at_end(function, function->body.first);
    struct air_value *operands[] = {air_leaf(&builder, AIR_PARAM, type, 0),
                                    air_leaf(&builder, AIR_PARAM, type, 1)};
    air_add(&builder, AIR_MATH, type, math_operand_count(called), operands)->number = called;
    air_add(&builder, AIR_RETURN, AIR_VOID, 0, NULL);
    step_inline_math(function);
    example_verify(function);
    AIR_EACH_NESTED(value, &function->body) {
        CU_ASSERT(value->op != AIR_MATH && value->type != AIR_PTR);
        CU_ASSERT(type == AIR_F64 || value->type != AIR_F64);
    }
    air_function_free(function);
}

UNIT_TEST(bodies_need_no_memory_and_float_ones_no_double)
{
    for (enum math_function function = 0; function < MATH_FUNCTION_COUNT; function++) {
        check_inlined(function, AIR_F32);
        check_inlined(function, AIR_F64);
    }
}
