#include "testsuite/unit/codegen/examples.h"

#include "codegen/air/text.h"
#include "codegen/air/verify.h"
#include "testsuite/unit/unit.h"

#include <stdlib.h>

struct air_function *example_parse(const char *text)
{
    char *error = NULL;
    struct air_function *function = air_parse(text, &error);
    if (!function)
        puts(error);
    CU_ASSERT_PTR_NOT_NULL_FATAL(function);
    return function;
}

void example_verify(const struct air_function *function)
{
    char *fault = air_verify(function);
    if (fault)
        puts(fault);
    CU_ASSERT_PTR_NULL(fault);
    free(fault);
}

unsigned example_count(const struct air_function *function, enum air_op op)
{
    unsigned count = 0;
    AIR_EACH_NESTED(value, &function->body)
        count += value->op == op;
    return count;
}
