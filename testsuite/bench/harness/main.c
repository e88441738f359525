/* Runs one implementation of one workload, checks every call, and prints a line for each:
   its kernel time and its wall time, in milliseconds.

   The first call warms up. At least one more follows, and no new one starts after BUDGET_S.
   A single call that takes LIMIT_S ends the program by SIGALRM. */
#include "testsuite/bench/harness/arrays.h"
#include "testsuite/bench/harness/platform.h"

#include <err.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void checked_call(bool full_size, unsigned limit_s, int round)
{
    poison_outputs();
    alarm(limit_s);
    double start = omp_get_wtime();
    workload_call();
    double wall_ms = 1e3 * (omp_get_wtime() - start);
    alarm(0);
    check_outputs(full_size, round);
    printf("%.6f %.6f\n", platform_kernel_ms(wall_ms), wall_ms);
}

int main(int argc, char **argv)
{
    if (argc != 5)
        errx(EXIT_FAILURE, "usage: %s full|small CALLS BUDGET_S LIMIT_S", argv[0]);
    bool full_size = strcmp(argv[1], "full") == 0;
    long calls = strtol(argv[2], NULL, 10);
    double budget_s = strtod(argv[3], NULL);
    unsigned limit_s = strtoul(argv[4], NULL, 10);

    workload_set_up(full_size);
    int round = 0;
    checked_call(full_size, limit_s, round++);
    double deadline = omp_get_wtime() + budget_s;
    do
        checked_call(full_size, limit_s, round++);
    while (round < calls && omp_get_wtime() < deadline);
    return EXIT_SUCCESS;
}
