/* Assertions that hold cost a loop nothing, and one that fails ends the program as it would have
   ended without the plugin. */
/* { dg-do run } */
/* { dg-final { scan-dump "*weigh*.ptx" "ctaid.y" } } */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "../show.h"

#include <assert.h>
#include <errno.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROWS = 24, COLUMNS = 20 };

static int grid[ROWS * COLUMNS], picks[ROWS], links[ROWS];

static int weight(int kind)
{
    if (kind > 1000)
        __builtin_unreachable();
    switch (kind & 3) {
    case 0:
    case 1:
        return 5;
    case 2:
        return 7;
    case 3:
        return 11;
    default:
        assert(!"a kind");
    }
    return 0;
}

static long weigh(int rows, int columns, int *cells, const int *pick)
{
    long sum = 0;
#pragma accel parallel
    for (int i = 0; i < rows; i++) {
        assert(cells && pick[i] >= 0);
        for (int j = 0; j < columns; j++) {
            assert(pick[i] < rows || j < 0);
            sum += cells[i * columns + j] *= weight(pick[i] + j);
        }
    }
    return sum;
}

/* Only the assertions bound `at`, and end a walk that would go on for ever. */
static long walk(int count, const int *link)
{
    long steps = 0;
#pragma accel parallel
    for (int i = 0; i < count; i++)
        for (int at = i; at != 0; steps++) {
            assert(at > 0 && at < count);
            int next = link[at];
            assert(next != at);
            at = next;
        }
    return steps;
}

/* The first failure in sequential order is not the first that a thread comes to. */
static void fail(int stray, int stuck)
{
    fflush(stdout);
    if (fork() == 0) {
        program_invocation_short_name = "child";
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        dup2(STDOUT_FILENO, STDERR_FILENO);
        links[stray] = 1 << 30;
        links[stuck] = stuck;
        _exit(walk(ROWS, links) == 0);
    }
    int status;
    wait(&status);
    printf("signal %d\n", WTERMSIG(status));
}

int main(void)
{
    FILL(grid, 1);
    for (int i = 0; i < ROWS; i++) {
        picks[i] = i * 7 % ROWS;
        links[i] = i / 2;
    }
    fail(ROWS / 2 - 1, ROWS / 2);
    fail(ROWS / 2, ROWS / 2 - 1);
    printf("%ld %ld\n", weigh(ROWS, COLUMNS, grid, picks), walk(ROWS, links));
    SHOW(grid);
}
