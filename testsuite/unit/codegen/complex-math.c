/* Holds the complex functions to the bounds of doc/math.md, against the C library's `long double`
   ones. MATH_SAMPLES acts as in math.c. */
#include "codegen/air/build.h"
#include "codegen/air/evaluate.h"
#include "codegen/schedule/steps.h"
#include "testsuite/unit/codegen/examples.h"
#include "testsuite/unit/codegen/portable.h"
#include "testsuite/unit/codegen/samples.h"
#include "testsuite/unit/unit.h"

#include <complex.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The functions that are left out must give the very result of the host. */
static const struct promise {
    long double complex (*reference)(long double complex);
    double bound; /* in ULP, for each part */
} promises[COMPLEX_FUNCTION_COUNT] = {
    [COMPLEX_cexp] = {cexpl, 4},     [COMPLEX_clog] = {clogl, 3},
    [COMPLEX_csqrt] = {csqrtl, 3},   [COMPLEX_cpow] = {NULL, 4},
    [COMPLEX_csin] = {csinl, 4},     [COMPLEX_ccos] = {ccosl, 4},
    [COMPLEX_ctan] = {ctanl, 7},     [COMPLEX_csinh] = {csinhl, 4},
    [COMPLEX_ccosh] = {ccoshl, 4},   [COMPLEX_ctanh] = {ctanhl, 7},
    [COMPLEX_casin] = {casinl, 6},   [COMPLEX_cacos] = {cacosl, 6},
    [COMPLEX_catan] = {catanl, 5},   [COMPLEX_casinh] = {casinhl, 6},
    [COMPLEX_cacosh] = {cacoshl, 6}, [COMPLEX_catanh] = {catanhl, 5}};

struct subject {
    enum complex_function function;
    enum air_type type;
    double worst;
    struct operands {
        double parts[4];
    } worst_at;
};

static long double last_place(enum air_type type, long double number)
{
    int exponent = ilogbl(fmaxl(fabsl(number), type == AIR_F32 ? FLT_MIN : DBL_MIN));
    return ldexpl(type == AIR_F32 ? FLT_EPSILON : DBL_EPSILON, exponent);
}

/* Beside a NaN, C often leaves the sign open. */
static double distance(enum air_type type, double result, long double exact, bool has_sign)
{
    result = has_sign ? result : copysign(result, (double)exact);
    double nearest = rounded(type, (double)exact);
    if (exact == 0 || !isfinite(nearest) || isnan(result) || !signbit(result) != !signbit(nearest))
        return is_same(result, nearest) ? 0 : INFINITY;
    return (double)(fabsl(result - exact) / last_place(type, exact));
}

/* The exponential magnifies the error of w log z, and spreads it over both parts. */
static double power_error(enum air_type type, double complex result, long double complex z,
                          long double complex w)
{
    long double complex exact = cpowl(z, w);
    long double magnification = 1 + cabsl(w) * cabsl(clogl(z));
    if (!(magnification < 1e4 && cabsl(exact) < (type == AIR_F32 ? FLT_MAX : DBL_MAX) / 2))
        return 0;
    return (double)(cabsl(result - exact) / last_place(type, cabsl(exact)) / magnification);
}

static double error_at(enum complex_function function, enum air_type type, const double *parts)
{
    double complex result =
        (type == AIR_F32 ? portable_complex_float : portable_complex_double)(function, parts);
    double complex z = __builtin_complex(parts[0], parts[1]);
    if (function == COMPLEX_cpow)
        return power_error(type, result, z, __builtin_complex(parts[2], parts[3]));
    if (!promises[function].reference) {
        bool agrees = is_same(creal(result), complex_evaluate(function, false, type, parts)) &&
                      is_same(cimag(result), complex_evaluate(function, true, type, parts));
        return agrees ? 0 : INFINITY;
    }
    long double complex exact = promises[function].reference(z);
    bool has_sign = !isnan(creall(exact)) && !isnan(cimagl(exact)) && !isnan(parts[0] + parts[1]);
    return fmax(distance(type, creal(result), creall(exact), has_sign),
                distance(type, cimag(result), cimagl(exact), has_sign));
}

static void try(struct subject *subject, struct operands operands)
{
    for (int i = 0; i < 4; i++)
        operands.parts[i] = rounded(subject->type, operands.parts[i]);
    double error = error_at(subject->function, subject->type, operands.parts);
    if (!(error <= subject->worst))
        *subject = (struct subject){subject->function, subject->type, error, operands};
}

/* A quarter of the points lie on the unit circle, where logarithms cancel. */
static void try_random(struct subject *subject)
{
    struct operands operands;
    for (int i = 0; i < 4; i++)
        operands.parts[i] = random_argument(subject->type);
    if (lrand48() % 4 == 0)
        sincos(operands.parts[0], &operands.parts[0], &operands.parts[1]);
    try(subject, operands);
}

static void try_edges(struct subject *subject)
{
    for (unsigned i = 0; i < edge_count; i++)
        for (unsigned j = 0; j < edge_count; j++)
            for (int k = 0; k < (complex_operand_count(subject->function) == 4 ? 50 : 1); k++)
                try(subject, (struct operands){{edge(i), edge(j), edge(lrand48() % edge_count),
                                                edge(lrand48() % (k % 2 ? edge_count : 8))}});
}

static void check_bounds(enum air_type type)
{
    for (enum complex_function function = 0; function < COMPLEX_FUNCTION_COUNT; function++) {
        struct subject subject = {function, .type = type};
        long samples = start_sampling(function);
        try_edges(&subject);
        while (samples--)
            try_random(&subject);
        bool is_within = subject.worst <= promises[function].bound;
        const double *at = subject.worst_at.parts;
        if (getenv("MATH_SAMPLES") || !is_within)
            printf("%s %s: %.2f ULP at %a, %a; %a, %a\n", air_type_spellings[type],
                   complex_functions[function].name, subject.worst, at[0], at[1], at[2], at[3]);
        CU_ASSERT(is_within);
    }
}

UNIT_TEST(complex_float_functions_keep_their_bounds)
{
    check_bounds(AIR_F32);
}

UNIT_TEST(complex_double_functions_keep_their_bounds)
{
    check_bounds(AIR_F64);
}

/* The size of a function that needs the first `parts` parts of a result, once that is inlined. */
static unsigned inlined_size(enum complex_function called, enum air_type type, unsigned parts)
{
    struct air_function *function = air_function_new("f");
    struct air_builder builder = air_at_end(function, function->body.first);
    struct air_value *operands[4];
    for (unsigned i = 0; i < 4; i++)
        operands[i] = air_leaf(&builder, AIR_PARAM, type, i);
    for (unsigned i = 0; i < parts; i++)
        air_add(&builder, AIR_COMPLEX, type, complex_operand_count(called), operands)->number =
            2 * called + i;
    air_add(&builder, AIR_RETURN, AIR_VOID, 0, NULL);
    step_inline_complex(function);
    example_verify(function);
    unsigned size = 0;
    AIR_EACH_NESTED(value, &function->body) {
        CU_ASSERT(value->op != AIR_COMPLEX && value->type != AIR_PTR);
        CU_ASSERT(type == AIR_F64 || value->type != AIR_F64 || called == COMPLEX_divide);
        size++;
    }
    air_function_free(function);
    return size;
}

UNIT_TEST(both_parts_share_one_body)
{
    for (enum complex_function function = 0; function < COMPLEX_FUNCTION_COUNT; function++)
        for (enum air_type type = AIR_F32; type <= AIR_F64; type++)
            CU_ASSERT_EQUAL(inlined_size(function, type, 2), inlined_size(function, type, 1));
}
