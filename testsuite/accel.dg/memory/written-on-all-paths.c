/* An array that every path writes does not go to the device; one that a path skips does. */
/* { dg-do run } */
/* { dg-max-bytes 28000 } */
#include "../show.h"

static int in[1000], chained[1000], switched[1000], skipped[1000];

int main(void)
{
    FILL(in, 15);
    FILL(skipped, 7);
#pragma accel parallel
    for (int i = 0; i < 1000; i++) {
        switch (in[i] & 3) {
        case 0:
            switched[i] = 5;
            break;
        case 1:
            switched[i] = i;
            skipped[i] = 1;
            break;
        default:
            switched[i] = -i;
        }
        if (i == 0) {
            chained[i] = 0;
            continue;
        }
        if (in[i] > 3)
            chained[i] = in[i - 1];
        else if (in[i] > 1)
            chained[i] = skipped[i] = 2;
        else
            chained[i] = 3;
    }
    SHOW(chained);
    SHOW(switched);
    SHOW(skipped);
}
