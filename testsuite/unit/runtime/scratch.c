/* Launches of a loop with a large private array, where memory for it is short:
   for (i = 0; i < n; i++) { int own[1 << 14]; own[i] = i; out[i] = own[i]; } */
#include "libgomp-offload/abi-hold.h"
#include "libgomp-offload/device.h"
#include "testsuite/unit/runtime/fixtures.h"
#include "testsuite/unit/unit.h"

#include <stdlib.h>

static const char air[] =
    "air 1\n function \"own\" {\n entry:\n"
    "%out: ptr = param #0\n %n: i64 = param #1\n %own: ptr = private #65536 \"own\"\n"
    "%last: i64 = sub %n, i64 1\n %end: i64 = mul %n, i64 4\n level %n\n array %out, i64 1 "
    "\"out\"\n"
    "touch i1 1, i64 0, i64 0, %end, i64 0, i64 4, i64 0, %last #4 writes exact\n"
    "counter i64 0, i64 1 #2\n"
    "%loop = loop %n level {\n body(%i: i64):\n"
    "  %at: i64 = mul %i, i64 4\n %int: i32 = trunc %i\n store %own, %at, %int #4\n"
    "  %back: i32 = load %own, %at #4\n store %out, %at, %back #4\n next\n }\n"
    "return\n }\n";

enum { OUT, COUNT, COUNTER, SLOT_COUNT, N = 1000, OWN_BYTES = 1 << 16 };

static _Atomic bool ran_on_host;

static void chunk(uint64_t *slots, uint64_t count)
{
    for (uint64_t i = slots[COUNTER]; i < slots[COUNTER] + count; i++)
        ((uint32_t *)(uintptr_t)slots[OUT])[i] = (uint32_t)i;
    ran_on_host = true;
}

static struct accel_loop loop = {
    ACCEL_ABI_VERSION,       1, "own.c", "own", air, .chunk = chunk, .slot_count = SLOT_COUNT,
    .local_bytes = OWN_BYTES};
static const struct driver *real_driver;
static uint64_t most_bytes;

static struct driver_buffer *allocate_little(struct driver_device *device, uint64_t bytes)
{
    return bytes <= most_bytes ? real_driver->allocate(device, bytes) : NULL;
}

/* Whether the runtime ran the loop, and rightly, on a device that grants so much at a time. */
static bool launch_with(uint64_t bytes)
{
    static struct driver short_of_memory;
    count_in_errors("accel:");
    setenv("ACCEL_DEVICE", fixture_device(), 1);
    setenv("ACCEL_CACHE_DIR", "off", 1);
    unsetenv("ACCEL_FALLBACK");
    struct back_end *back_end = fixture_back_end();
    real_driver = back_end->driver;
    short_of_memory = *real_driver;
    short_of_memory.allocate = allocate_little;
    back_end->driver = &short_of_memory;
    most_bytes = bytes;

    uint32_t out[N] = {0};
    bool is_right = accel_launch(&loop, (uint64_t[SLOT_COUNT]){(uintptr_t)out, N}, 1, NULL, 0,
                                 &accel_hold) == ACCEL_DONE;
    for (uint32_t i = 0; i < N; i++)
        is_right &= out[i] == i;
    return is_right;
}

UNIT_TEST(the_grid_shrinks_to_the_memory_that_is_left)
{
    CU_ASSERT(launch_with((uint64_t)256 * OWN_BYTES));
    CU_ASSERT(!ran_on_host && count_in_errors("accel:") == 0);
}

UNIT_TEST(host_threads_take_over_if_no_group_fits)
{
    CU_ASSERT(launch_with(OWN_BYTES - 1) && ran_on_host);
    CU_ASSERT_EQUAL(
        count_in_errors("runs on host threads: the device has no room for each thread's own 'own'"),
        1);
}

UNIT_TEST(the_caller_takes_over_if_no_stack_fits_either)
{
    loop.local_bytes = UINT64_C(1) << 50;
    CU_ASSERT(!launch_with(OWN_BYTES - 1) && !ran_on_host);
    CU_ASSERT_EQUAL(count_in_errors("cannot run on its device: the device has no room"), 1);
    CU_ASSERT_EQUAL(count_in_errors("runs sequentially: its local arrays need"), 1);
}
