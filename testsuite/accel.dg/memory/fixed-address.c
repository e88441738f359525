/* An array at an address that is a constant. */
/* { dg-do run } */
#include "../show.h"

#include <sys/mman.h>

enum { N = 1000 };
#define TABLE ((int *)0x200000000000)

int main(void)
{
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, out[N];
    if (mmap(TABLE, sizeof out, PROT_READ | PROT_WRITE, flags, -1, 0) != TABLE)
        return 1;
#pragma accel parallel
    for (int i = 0; i < N; i++)
        TABLE[i] = i * i;
#pragma accel parallel
    for (int i = 0; i < N; i++)
        out[i] = TABLE[N - 1 - i] + TABLE[0] + TABLE[3];
    SHOW(out);
}
