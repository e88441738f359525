/* The program's own work on a range, between two loops. Under CUDA that is a fill on the stream. */
/* { dg-do run } */
/* { dg-max-bytes 12100 } */
/* { dg-additional-options "-ldl" } */
#include "../directives/step.h"

#include <assert.h>
#include <dlfcn.h>
#include <string.h>

#ifdef __ACCEL__
#include <accel.h>

static int fill_on_device(int *at, int value, size_t count)
{
    int *pointer = accel_device_pointer(at);
    void *stream = accel_stream();
    const char *device = accel_last_device();
    if (strncmp(device, "opencl", 6) == 0 || strncmp(device, "spirv", 5) == 0)
        assert(!pointer && stream);
    else
        assert(pointer && accel_device_pointer(at - 5) == pointer - 5 &&
               !stream == (pointer == at));
    if (strncmp(device, "cuda", 4) != 0)
        return 0;
    int (*fill)(void *, unsigned, size_t, void *) =
        dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuMemsetD32Async");
    assert(fill(pointer, value, count, stream) == 0);
    return 1;
}
#else
#define accel_device_pointer(host) NULL
#define accel_wait()
#define fill_on_device(at, value, count) 0
#endif

int main(void)
{
    int *a = new_array(2 * N), *b = a + N;
    assert(!accel_device_pointer(a));
#pragma accel data inout(a[:N], b[:N / 2])
    {
        assert(!accel_device_pointer(b + N / 2));
        for (int t = 0; t < 3; t++) {
            step(a, a, N + N / 2);
            if (!fill_on_device(a + 10, t, 2)) {
                a[10] = a[11] = t;
#pragma accel update device(a [10:2])
            }
        }
        accel_wait();
    }
    assert(!accel_device_pointer(a));
    show(a, 2 * N);
}
