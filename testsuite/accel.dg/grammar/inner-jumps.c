/* Jumps that stay within one iteration do not stop a loop from being offloaded. */
/* { dg-do run } */
#include <stdio.h>

static int a[32];

int main(void)
{
#pragma accel parallel
    for (int i = 0; i < 32; i++) {
        int value = 0;
        if (i == 5)
            continue;
        while (value < 20)
            if (++value > i)
                break;
        switch (i % 3) {
        case 0:
            break;
        case 1:
            goto store;
        }
        value *= 2;
    store:
        a[i] = value;
    }
    for (int i = 0; i < 32; i++)
        printf("%d\n", a[i]);
}
