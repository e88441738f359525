/* A workload's arrays: made from malloc memory, filled by all cores and mirrored on a device. */
#include "testsuite/bench/harness/arrays.h"
#include "testsuite/bench/harness/platform.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ARRAYS = 8, POISON_PIECE_BYTES = 1 << 20 };

struct array {
    char *host;
    void *device; /* null until placed */
    size_t bytes;
    struct output output; /* all zero for an input */
};

static struct array arrays[MAX_ARRAYS];
static int array_count;

void *new_input(long count, size_t element_size)
{
    if (array_count == MAX_ARRAYS)
        errx(EXIT_FAILURE, "a workload may have %d arrays", MAX_ARRAYS);
    struct array *array = &arrays[array_count++];
    array->bytes = count * element_size;
    array->host = malloc(array->bytes);
    if (!array->host)
        err(EXIT_FAILURE, "allocating %zu bytes", array->bytes);
    return array->host;
}

void *new_output(struct output output)
{
    static const size_t sizes[] = {[ELEMENT_INT] = sizeof(int),
                                   [ELEMENT_FLOAT] = sizeof(float),
                                   [ELEMENT_DOUBLE] = sizeof(double)};
    void *host = new_input(output.count, sizes[output.element]);
    arrays[array_count - 1].output = output;
    return host;
}

/* An element of the array made last, which has a random sequence of its own. */
static double random_between(long index, double low, double high)
{
    return low + (high - low) * 0x1p-53 * (double)(random_bits(array_count, index) >> 11);
}

float *random_floats(long count, double low, double high)
{
    float *values = new_input(count, sizeof *values);
#pragma omp parallel for
    for (long i = 0; i < count; i++)
        values[i] = (float)random_between(i, low, high);
    return values;
}

double *random_doubles(long count, double low, double high)
{
    double *values = new_input(count, sizeof *values);
#pragma omp parallel for
    for (long i = 0; i < count; i++)
        values[i] = random_between(i, low, high);
    return values;
}

void *placed(const void *host)
{
    for (struct array *array = arrays; array < arrays + array_count; array++) {
        if (array->host != host)
            continue;
        if (!array->device) {
            array->device = platform_allocate(array->host, array->bytes);
            platform_send(array->device, array->host, array->bytes);
        }
        return array->device;
    }
    errx(EXIT_FAILURE, "placed() was given an array that the harness did not make");
}

static void poison(const struct array *array)
{
#pragma omp parallel for
    for (size_t start = 0; start < array->bytes; start += POISON_PIECE_BYTES) {
        size_t left = array->bytes - start;
        memset(array->host + start, POISON, left < POISON_PIECE_BYTES ? left : POISON_PIECE_BYTES);
    }
    if (array->device)
        platform_send(array->device, array->host, array->bytes);
}

void poison_outputs(void)
{
    for (struct array *array = arrays; array < arrays + array_count; array++)
        if (array->output.expected)
            poison(array);
}

void check_outputs(bool may_sample, int round)
{
    for (struct array *array = arrays; array < arrays + array_count; array++) {
        if (!array->output.expected)
            continue;
        if (array->device)
            platform_fetch(array->host, array->device, array->bytes);
        check_values(&array->output, array->host, may_sample, round);
    }
}
