/* Times each relative on data that stays on the device, after checking it against a sequential run:
   at full size, only its first rows. Prints a line of JSON for each. */
#include "libgomp-offload/api/accel.h"
#include "testsuite/bench/programs/common.h"
#include "testsuite/bench/relatives/loops.h"

#include <math.h>

enum { CALLS = 5, CHECKED_ROWS = 2, SMALL_SIDE = 67 };

static const int element_bytes[] = {[BYTES] = 1, [FLOATS] = 4, [DOUBLES] = 8};

struct arrays {
    enum element element;
    long bytes; /* of each */
    char *a, *b, *c;
};

static void fill(enum element element, long count, void *values, unsigned seed)
{
#pragma accel parallel
    for (long i = 0; i < count; i++) {
        unsigned number = 1 + (((unsigned)i + seed) * 2654435761U >> 29);
        if (element == BYTES)
            ((unsigned char *)values)[i] = (unsigned char)number;
        else if (element == FLOATS)
            ((float *)values)[i] = (float)number;
        else
            ((double *)values)[i] = number;
    }
}

static double element_at(enum element element, const void *values, long index)
{
    return element == BYTES    ? ((const unsigned char *)values)[index]
           : element == FLOATS ? ((const float *)values)[index]
                               : ((const double *)values)[index];
}

/* What the sequential run leaves as it was may belong to later rows, if there are any. */
static void check(const struct relative *relative, const struct arrays *arrays, int rows, int n)
{
    int checked = n == SMALL_SIDE ? rows : CHECKED_ROWS;
    long count = (long)checked * n, bytes = count * element_bytes[arrays->element];
    char *before = allocate(bytes, 1), *expected = allocate(bytes, 1);
    const char *device = getenv("BENCH_DEVICE");
    accel_set_device("seq");
    fill(arrays->element, count, before, 2);
    relative->loop(checked, n, arrays->a, arrays->b, memcpy(expected, before, bytes));
    accel_set_device(device);
#pragma accel update host(arrays->c [0:bytes])
    for (long i = 0; i < count; i++) {
        double wanted = element_at(arrays->element, expected, i);
        double found = element_at(arrays->element, arrays->c, i);
        if ((checked == rows || wanted != element_at(arrays->element, before, i)) &&
            !(fabs(found - wanted) <= 1e-4 * fabs(wanted)))
            errx(EXIT_FAILURE, "%s: element %ld is %g, not %g", relative->name, i, found, wanted);
    }
    free(before);
    free(expected);
}

static double time_calls(const struct relative *relative, const struct arrays *arrays, int rows,
                         int n)
{
    double best = INFINITY;
    for (int call = 0; call < CALLS; call++) {
        double began = seconds();
        relative->loop(rows, n, arrays->a, arrays->b, arrays->c);
        best = fmin(best, seconds() - began);
        if (call == 0)
            check(relative, arrays, rows, n);
    }
    return best;
}

static void measure(const struct relative *relative, struct arrays *arrays, bool full_size)
{
    int rows = full_size ? relative->rows : SMALL_SIDE, n = full_size ? relative->n : SMALL_SIDE;
    long count = arrays->bytes / element_bytes[relative->element];
    if (relative->element != arrays->element) {
        fill(relative->element, count, arrays->a, 0);
        fill(relative->element, count, arrays->b, 1);
    }
    fill(arrays->element = relative->element, count, arrays->c, 2);
    double elapsed = time_calls(relative, arrays, rows, n), cells = (double)rows * n;
    double amount = relative->product_share > 0
                        ? 2 * cells * n * relative->product_share
                        : cells * relative->passes * element_bytes[relative->element];
    printf("{\"name\": \"%s\", \"rows\": %d, \"n\": %d, \"ms\": %f, \"rate\": %f, \"unit\": "
           "\"%s\"}\n",
           relative->name, rows, n, 1e3 * elapsed, 1e-12 * amount / elapsed,
           relative->product_share > 0 ? "TFLOP/s" : "TB/s");
}

int main(int argc, char **argv)
{
    bool full_size = is_full_size(argc, argv);
    long bytes = full_size ? 1L << 30 : 1L << 16;
    char *a = allocate(bytes, 1), *b = allocate(bytes, 1), *c = allocate(bytes, 1);
    struct arrays arrays = {BYTES, bytes, a, b, c};
    accel_set_device(getenv("BENCH_DEVICE"));
#pragma accel data scratch(a [0:bytes], b [0:bytes], c [0:bytes])
    for (int i = 0; i < relative_count; i++)
        measure(&relatives[i], &arrays, full_size);
    free(a);
    free(b);
    free(c);
    return EXIT_SUCCESS;
}
