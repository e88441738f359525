/* A loop that shifts too far, and then writes past its array. */
#include <stdlib.h>

int main(int argc, char **argv)
{
    int count = 99 + argc;
    unsigned *bits = malloc((size_t)count * sizeof *bits);
    (void)argv;
#pragma accel parallel
    for (int i = 0; i < count; i++)
        bits[i] = 1U << i % 33;
#pragma accel parallel
    for (int i = 0; i < count + argc; i++)
        bits[i] = 0;
    free(bits);
    return 0;
}
