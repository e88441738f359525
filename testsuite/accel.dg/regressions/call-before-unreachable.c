/* The call may be what makes the rest unreachable, so its branch cannot be left out. */
#include <assert.h>

static void fail(void)
{
    assert(!"negative");
}

/* With no call on the way, it only tells the compiler something. */
void double_all(int count, int *values)
{
#pragma accel parallel
    for (int i = 0; i < count; i++) {
        if (values[i] < 0)
            __builtin_unreachable();
        values[i] *= 2;
    }
}

void increment(int count, const int *in, int *out)
{
#pragma accel parallel
    for (int i = 0; i < count; i++) {
        if (in[i] < 0) {
            fail();
            __builtin_unreachable(); /* { dg-warning "a call before '__builtin_unreachable'" } */
        }
        out[i] = in[i] + 1;
    }
}
