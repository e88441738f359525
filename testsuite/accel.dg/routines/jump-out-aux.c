#include <setjmp.h>

jmp_buf way_out;

#pragma accel routine
int check(int value)
{
    if (value < 0)
        longjmp(way_out, 1);
    return value;
}
