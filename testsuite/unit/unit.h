/* CUnit tests that register themselves. The tests of one file form a suite named after it. */
#ifndef ACCEL_TESTSUITE_UNIT_H
#define ACCEL_TESTSUITE_UNIT_H

#include <CUnit/CUnit.h>

/* Opens the definition of a test: UNIT_TEST(adds_constants) { CU_ASSERT_EQUAL(...); } */
#define UNIT_TEST(name)                                                                            \
    static void test_##name(void);                                                                 \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        unit_register(__FILE__, #name, test_##name);                                               \
    }                                                                                              \
    static void test_##name(void)

/* Adds a test to the suite of the source file at `path`. */
void unit_register(const char *path, const char *name, CU_TestFunc function);

/* The one back end that tests with a driver are to use, as UNIT_BACK_END names it, or else this. */
const char *unit_back_end(const char *otherwise);

#endif
