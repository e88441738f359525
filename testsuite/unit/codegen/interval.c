/* Arithmetic on ranges, against the same operations on every number in them. */
#include "codegen/plan/interval.h"
#include "codegen/air/build.h"
#include "testsuite/unit/unit.h"

enum { WIDTH = 3 };

static struct bounds exactly(int64_t number)
{
    return (struct bounds){number, number};
}

static bool covers_all(const struct air_value *value, int64_t left, int64_t right)
{
    struct bounds found = bounds_evaluate(
        value, (struct bounds[]){{left, left + (WIDTH - 1)}, {right, right + (WIDTH - 1)}});
    for (int64_t i = 0; i < WIDTH; i++)
        for (int64_t j = 0; j < WIDTH; j++) {
            struct bounds own =
                bounds_evaluate(value, (struct bounds[]){exactly(left + i), exactly(right + j)});
            if (!bounds_are_exact(own) || own.least < found.least || own.least > found.most)
                return false;
        }
    return true;
}

/* The ranges lie around zero, the widths of shifts, and the ends of the type. */
static void check_operation(const struct air_value *value, struct bounds all)
{
    const int64_t starts[] = {all.least, -70, -3, -1, 0, 1, 29, 31, 62, all.most - (WIDTH - 1)};
    const size_t count = sizeof starts / sizeof *starts;
    for (size_t i = 0; i < count * count; i++)
        CU_ASSERT(covers_all(value, starts[i / count], starts[i % count]));
}

static struct air_value *new_operation(struct air_function *function, enum air_op op,
                                       enum air_type type)
{
    struct air_value *zero = air_constant(function, type, 0);
    struct air_value *value =
        air_value_new(function, op, type, 2, (struct air_value *[]){zero, zero});
    value->type = air_has(value, AIR_COMPARES) ? AIR_I1 : type;
    return value;
}

UNIT_TEST(ranges_cover_every_result)
{
    static const enum air_op ops[] = {AIR_ADD,  AIR_SUB,  AIR_MUL,  AIR_SDIV, AIR_UDIV, AIR_SREM,
                                      AIR_UREM, AIR_AND,  AIR_OR,   AIR_XOR,  AIR_SHL,  AIR_LSHR,
                                      AIR_ASHR, AIR_SMIN, AIR_SMAX, AIR_UMIN, AIR_UMAX, AIR_EQ,
                                      AIR_NE,   AIR_SLT,  AIR_SLE,  AIR_ULT,  AIR_ULE};
    struct air_function *function = air_function_new("ranges");
    for (size_t i = 0; i < sizeof ops / sizeof *ops; i++) {
        check_operation(new_operation(function, ops[i], AIR_I32), bounds_of_type(AIR_I32));
        check_operation(new_operation(function, ops[i], AIR_I64), bounds_of_type(AIR_I64));
    }
    air_function_free(function);
}

UNIT_TEST(a_product_has_a_tight_range)
{
    struct air_function *function = air_function_new("product");
    struct bounds found = bounds_evaluate(new_operation(function, AIR_MUL, AIR_I32),
                                          (struct bounds[]){{-2, 3}, {-5, 4}});
    CU_ASSERT_EQUAL(found.least, -15);
    CU_ASSERT_EQUAL(found.most, 12);
    air_function_free(function);
}
