/* The library of linking.exp. */
#ifndef FACTOR
#define FACTOR 1
#endif

static const int steps[3] = {1, 20, 300};

#pragma accel routine
int weigh(int x)
{
    return FACTOR * x + steps[x % 3];
}

#ifdef HAS_UNUSED
#pragma accel routine
int undefined(int x);

#pragma accel routine
int unused(int x)
{
    return undefined(x) + steps[x];
}
#endif
