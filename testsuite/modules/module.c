/* A module with each kind of directive. */
#ifndef FACTOR
#define FACTOR 3
#endif

enum { N = 40000 };
static unsigned own[N];

static void stir(unsigned *to, const unsigned *from)
{
#pragma accel parallel
    for (int i = 0; i < N; i++)
        to[i] = FACTOR * to[i] + from[i] + 1;
}

__attribute__((constructor, destructor)) static void begin_and_end(void)
{
#pragma accel parallel name(in_loader)
    for (int i = 0; i < N; i++)
        own[i] += FACTOR * i;
}

/* The values stay on the device after the module has gone. */
void advance(unsigned *values, int is_first, int is_last)
{
    if (is_first) {
#pragma accel enter in(values [0:N])
    }
#pragma accel graph name(steps)
    {
#pragma accel task name(there)
        stir(own, values);
        for (int i = 0; i < N; i++)
            own[i] ^= i;
#pragma accel task name(back)
        stir(values, own);
    }
    if (is_last) {
#pragma accel exit out(values [0:N])
    }
}
