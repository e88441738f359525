/* Conditions keep every access inside its array; the pages on both sides are unreadable,
   the input is read-only, and an optional argument is null. */
/* { dg-do run } */
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static int *fenced(long bytes)
{
    long page = sysconf(_SC_PAGESIZE);
    char *base = mmap(0, bytes + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(base + page, bytes, PROT_READ | PROT_WRITE);
    return (int *)(base + page);
}

__attribute__((noipa)) static void smooth(int n, const int *in, const int *bias, int *out)
{
#pragma accel parallel
    for (int i = 0; i < n + 100; i++) {
        if (i >= n)
            continue;
        int sum = in[i];
        if (i > 0)
            sum += in[i - 1];
        if (i + 1 < n)
            sum += in[i + 1];
        out[i] = bias ? sum + bias[i] : sum;
    }
}

int main(void)
{
    long bytes = 1 << 16;
    int n = bytes / sizeof(int), *in = fenced(bytes), *out = fenced(bytes);
    for (int i = 0; i < n; i++)
        in[i] = i * 7 % 101;
    mprotect(in, bytes, PROT_READ);
    for (int call = 0; call < 2; call++) {
        smooth(n, in, call ? in : 0, out);
        long check = 0;
        for (int i = 0; i < n; i++)
            check += (long)out[i] * (i % 23 + 1);
        printf("%ld\n", check);
    }
    return 0;
}
