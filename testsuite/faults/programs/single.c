/* The host has all the data throughout, so no fault may end this. */
#include "common.h"

static unsigned x[5000], y[5000];

int main(void)
{
    unsigned sum = 0;
    FILL(x, 1);
    FILL(y, 2);
#pragma accel parallel
    for (int i = 0; i < COUNT(y); i++) {
        y[i] += 3 * x[i];
        sum += y[i];
    }
    SHOW(y);
    printf("%u\n", sum);
}
