/* A dense switch with fall-through and a long chain of equality tests in the loop body. */
/* { dg-do run } */
/* { dg-also-on "fpga intel-cpu" } */
#include <stdio.h>

#define N 3001
static int op[N], arg[N], res[N];

int main(void)
{
    for (int i = 0; i < N; i++) {
        op[i] = (i * 37 + i / 11) % 19 - 2;
        arg[i] = (i * 53) % 401 - 200;
    }
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        int v = arg[i], k = op[i];
        switch (k) {
        case -1:
            v = -v;
            break;
        case 0:
            v += 7; /* fall through */
        case 1:
            v *= 3;
            break;
        case 2:
        case 3:
            v ^= 0x55;
            break;
        default:
            v -= k; /* fall through */
        case 4:
            v += 1000;
            break;
        case 5:
            res[i] = 99;
            continue;
        case 6:
            v /= 3;
            break;
        case 7:
            v *= v;
            break;
        }
        if (k == 0)
            v += 11;
        else if (k == 1)
            v -= 23;
        else if (k == 2)
            v *= 5;
        else if (k == 3)
            v |= 64;
        else if (k == 4)
            v &= 0x3f3;
        else if (k == 6)
            v += 61;
        else if (k == 7)
            v %= 97;
        else if (k == 8)
            v = 8 - v;
        else if (k == 9)
            v /= 2;
        else if (k == 10)
            v ^= 0x1a5;
        else if (k == 11)
            v *= -2;
        else if (k == 12)
            v += i;
        else if (k == 13)
            v -= i;
        res[i] = v;
    }
    unsigned sum = 0;
    for (int i = 0; i < N; i++)
        sum = sum * 31 + (unsigned)res[i];
    printf("%u\n", sum);
    return 0;
}
