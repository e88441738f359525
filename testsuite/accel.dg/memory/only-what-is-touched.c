/* An array that is only written does not go to the device, and only the used part moves. */
/* { dg-do run } */
/* { dg-max-bytes 8000 } */
#include "../show.h"

static int in[100000], out[100000];

int main(void)
{
    FILL(in, 15);
#pragma accel parallel
    for (int i = 5000; i < 6000; i++)
        out[i] = in[i + 20000];
    SHOW(out);
}
