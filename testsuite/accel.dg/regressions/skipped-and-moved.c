/* Work that the sequential loop skips would fault, and does not look skipped: it is the same in
   each iteration, or merged with another load, or behind a truth in memory or a loaded pointer. */
/* { dg-do run } */
/* { dg-runs-on any } */
/* { dg-stderr "runs sequentially: host threads might divide by zero" host } */
/* { dg-stderr "runs sequentially: host threads might fault on a load" host } */
/* { dg-stderr "runs sequentially: host threads might fault on a pointer" host } */
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { N = 40000 };
static int keys[N], *links[N];

__attribute__((noipa)) static int divide_alike(int dividend, int divisor)
{
    int first = -1;
#pragma accel parallel
    for (int i = 0; i < N; i++)
        if (first < 0 && (keys[i] == 0 || keys[i] < dividend / divisor))
            first = i;
    return first;
}

__attribute__((noipa)) static int load_alike(const int *limit)
{
    int first = -1;
#pragma accel parallel
    for (int i = 0; i < N; i++)
        if (first < 0 && (keys[i] == 0 || keys[i] < *limit))
            first = i;
    return first;
}

__attribute__((noipa)) static int load_twice(const int *cells)
{
    int are_zero = 1, sum = 0;
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        if (keys[i] == 0)
            sum += cells[i];
        are_zero = are_zero && cells[i] == 0;
    }
    return are_zero + sum;
}

__attribute__((noipa)) static void test_in_memory(const int *cells, int *are_zero)
{
#pragma accel parallel
    for (int i = 0; i < N; i++)
        *are_zero = *are_zero && cells[i] == 0;
}

static int follow(void)
{
    int first = -1;
#pragma accel parallel
    for (int i = 0; i < N; i++)
        if (first < 0 && *links[i])
            first = i;
    return first;
}

int main(void)
{
    size_t page = (size_t)getpagesize();
    int *cells = mmap(NULL, sizeof keys + page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(cells, page, PROT_READ | PROT_WRITE);
    cells[10] = 1;
    for (int i = 0; i < N; i++) {
        keys[i] = i > 0;
        links[i] = &cells[i <= 10 ? i : N];
    }
    static int are_zero = 1;
    test_in_memory(cells, &are_zero);
    printf("%d %d %d\n", divide_alike(7, 0), load_alike(NULL), load_twice(cells));
    printf("%d %d\n", are_zero, follow());
}
