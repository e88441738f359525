/* The main function of the unit tests: PROGRAM [SUITE...] prints a PASS or FAIL line per test.
 * Each test runs in a process of its own, so it starts afresh and a crash fails that test alone. */
#include "testsuite/unit/unit.h"

#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TIMEOUT_SECONDS = 120 };

void unit_register(const char *path, const char *name, CU_TestFunc function)
{
    if (!CU_registry_initialized() && CU_initialize_registry() != CUE_SUCCESS)
        errx(EXIT_FAILURE, "%s", CU_get_error_msg());
    const char *file = basename(path);
    CU_pSuite suite = CU_get_suite(file);
    if (!suite)
        suite = CU_add_suite(file, NULL, NULL);
    if (!CU_add_test(suite, name, function))
        errx(EXIT_FAILURE, "%s: %s: %s", file, name, CU_get_error_msg());
}

const char *unit_back_end(const char *otherwise)
{
    const char *name = getenv("UNIT_BACK_END");
    return name ? name : otherwise;
}

static bool run_here(CU_pSuite suite, CU_pTest test)
{
    alarm(TIMEOUT_SECONDS);
    CU_run_test(suite, test);
    for (CU_pFailureRecord failure = CU_get_failure_list(); failure; failure = failure->pNext)
        printf("%s:%u: %s\n", failure->strFileName, failure->uiLineNumber, failure->strCondition);
    if (CU_get_number_of_asserts() == 0)
        puts("the test asserts nothing");
    return CU_get_number_of_asserts() > 0 && CU_get_number_of_failures() == 0;
}

static bool run_in_child(CU_pSuite suite, CU_pTest test)
{
    fflush(stdout);
    pid_t child = fork();
    if (child == 0)
        exit(run_here(suite, test) ? EXIT_SUCCESS : EXIT_FAILURE);
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        err(EXIT_FAILURE, "cannot run %s", test->pName);
    if (WIFSIGNALED(status))
        puts(strsignal(WTERMSIG(status)));
    return status == 0;
}

static bool run_suite(CU_pSuite suite)
{
    bool all_passed = true;
    for (CU_pTest test = suite->pTest; test; test = test->pNext) {
        bool passed = run_in_child(suite, test);
        printf("%s: %s %s\n", passed ? "PASS" : "FAIL", suite->pName, test->pName);
        all_passed &= passed;
    }
    return all_passed;
}

int main(int argc, char **argv)
{
    if (!CU_registry_initialized())
        errx(EXIT_FAILURE, "there are no tests");
    bool all_passed = true;
    for (int i = 1; i < argc; i++) {
        CU_pSuite suite = CU_get_suite(argv[i]);
        if (!suite)
            errx(EXIT_FAILURE, "no tests come from a file named %s", argv[i]);
        all_passed &= run_suite(suite);
    }
    if (argc == 1)
        for (CU_pSuite suite = CU_get_registry()->pSuite; suite; suite = suite->pNext)
            all_passed &= run_suite(suite);
    return all_passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
