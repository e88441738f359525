/* Listing and choosing devices. ACCEL_DEVICE is unset here, since it would override the choice. */
/* { dg-do run } */
/* { dg-runs-on any } */
/* { dg-additional-options "-pthread" } */
#include "../directives/step.h"

#ifdef __ACCEL__
#include <accel.h>
#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <string.h>

static int runs_on(const char *name)
{
    int *a = new_array(N);
    step(a, a, N);
    int is_right = a[20] == 29 && strcmp(accel_last_device(), name) == 0;
    free(a);
    return is_right;
}

static void *choose_nothing(void *unused)
{
    assert(!accel_last_device() && runs_on("seq"));
    return unused;
}

static void check_choices(void)
{
    int count = accel_device_count();
    assert(!accel_device_name(-1) && !accel_device_name(count));
    for (int i = 0; i < count; i++) {
        assert(accel_set_device(accel_device_name(i)) == 0);
        accel_warm_up();
        assert(runs_on(accel_device_name(i)));
    }
    assert(accel_set_device(" Host ") == 0 && runs_on("host"));
    assert(accel_set_device("hots") == -1 && accel_set_device("opencl:99") == -1);
    assert(runs_on("host"));
#pragma accel graph device("seq")
    {
        assert(runs_on("seq"));
    }
    pthread_t thread;
    pthread_create(&thread, NULL, choose_nothing, NULL);
    pthread_join(thread, NULL);
    assert(accel_set_device(NULL) == 0 && runs_on("seq"));
}

static void check_profile(void)
{
    char path[64], text[4096] = "";
    FILE *file = tmpfile();
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    assert(accel_write_profile(path) == 0);
    assert(fread(text, 1, sizeof text - 1, file) > 0 && strstr(text, "\"step\""));
    assert(accel_write_profile("/dev/null/profile") == -1 && errno == ENOTDIR);
}
#endif

int main(void)
{
#ifdef __ACCEL__
    unsetenv("ACCEL_DEVICE");
    check_choices();
    check_profile();
#endif
    puts("done");
}
