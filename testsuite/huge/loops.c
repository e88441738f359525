/* Loops of more than 2^32 iterations, and arrays of more than 4 GiB, for each kind of schedule. The
   argument names one. Values are small whole numbers, so sums are exact in any order. */
#include <err.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 33001, DEPTH = 16 };
#define COUNT (((long)1 << 32) + 100003)
#define SQUARE ((long)SIDE * SIDE)

/* No two places that are 2^31 or 2^32 apart get the same. */
static unsigned char value_at(long i)
{
    return (unsigned char)((i + (i >> 9) + (i >> 31)) & 7);
}

static void *allocate(long bytes)
{
    void *memory = calloc(bytes, 1);
    if (!memory)
        err(EXIT_FAILURE, "calloc");
    return memory;
}

static unsigned char *make_bytes(void)
{
    unsigned char *bytes = allocate(COUNT);
#pragma omp parallel for
    for (long i = 0; i < COUNT; i++)
        bytes[i] = value_at(i);
    return bytes;
}

static float *make_floats(long count)
{
    float *floats = allocate(count * (long)sizeof *floats);
#pragma omp parallel for
    for (long i = 0; i < count; i++)
        floats[i] = value_at(4 * i + i / SIDE);
    return floats;
}

/* Prints a hash of all but the last few bytes, and those, and frees them. */
static void show(void *data, long bytes)
{
    const uint32_t *words = data;
    uint64_t hash = 0;
#pragma omp parallel for reduction(+ : hash)
    for (long i = 0; i < bytes / 4; i++)
        hash += (words[i] ^ words[i] >> 19) * (2 * (uint64_t)i + 1);
    for (long i = bytes / 4 * 4; i < bytes; i++)
        printf("%d ", ((const unsigned char *)data)[i]);
    printf("%llu\n", (unsigned long long)hash);
    free(data);
}

static void counters(void)
{
    long sum = 0, best = -1, where = -1, i;
#pragma accel parallel
    for (i = 0; i < COUNT; i++) {
        long height = i ^ 0x5555;
        sum += height & 1023;
        if (height > best) {
            best = height;
            where = i;
        }
    }
    printf("%ld %ld %ld %ld\n", sum, best, where, i);
}

static void narrow_counters(void)
{
    long sum = 0;
#pragma accel parallel
    for (int i = 0; i < 2 * SIDE; i++)
        for (int j = 0; j < 2 * SIDE; j++)
            sum += (i ^ j) & 63;
#pragma accel parallel
    for (int i = INT_MIN; i < INT_MAX; i++)
        sum += i >> 20;
    printf("%ld\n", sum);
}

static void stream(void)
{
    unsigned char *bytes = make_bytes();
#pragma accel parallel
    for (long i = 0; i < COUNT; i++)
        bytes[i] = (unsigned char)(3 * bytes[i] + (i >> 30));
    show(bytes, COUNT);
}

static void gaps(void)
{
    unsigned char *bytes = make_bytes();
#pragma accel parallel
    for (long i = 0; i < COUNT / 1000; i++)
        bytes[1000 * i + 1] += 9;
#pragma accel parallel
    for (long i = COUNT - 1; i >= 0; i--)
        if (bytes[i] > 8)
            bytes[i] = (unsigned char)(i >> 26);
    show(bytes, COUNT);
}

/* One bin gets more than 2^32. */
static void bins(void)
{
    unsigned char *bytes = make_bytes();
    long *counts = allocate(256 * sizeof *counts);
#pragma accel parallel
    for (long i = 0; i < COUNT; i++)
        counts[i < 1000 ? bytes[i] : bytes[i] >> 3]++;
    show(counts, 256 * sizeof *counts);
    free(bytes);
}

static void gather(void)
{
    unsigned char *bytes = make_bytes(), *picked = allocate(SIDE);
    long *places = allocate(SIDE * sizeof *places);
    for (int i = 0; i < SIDE; i++)
        places[i] = COUNT - 1 - COUNT / SIDE * i;
#pragma accel parallel
    for (int i = 0; i < SIDE; i++)
        picked[i] = bytes[places[i]];
    show(picked, SIDE);
    free(places);
    free(bytes);
}

static void long_rows(void)
{
    unsigned char *bytes = make_bytes();
    long *sums = allocate(2 * sizeof *sums);
#pragma accel parallel
    for (int row = 0; row < 2; row++) {
        long sum = 0;
        for (long i = 0; i < COUNT - 5; i++)
            sum += bytes[5 * row + i];
        sums[row] = sum;
    }
    show(sums, 2 * sizeof *sums);
    free(bytes);
}

static void transpose(void)
{
    float *from = make_floats(SQUARE), *to = allocate(SQUARE * (long)sizeof *to);
#pragma accel parallel
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++)
            to[i * SIDE + j] = from[j * SIDE + i];
    show(to, SQUARE * (long)sizeof *to);
    free(from);
}

static void stencil(void)
{
    float *from = make_floats(SQUARE), *to = allocate(SQUARE * (long)sizeof *to);
#pragma accel parallel
    for (int i = 1; i < SIDE - 1; i++)
        for (int j = 1; j < SIDE - 1; j++)
            to[i * SIDE + j] = from[(i - 1) * SIDE + j] + 2 * from[(i + 1) * SIDE + j] +
                               from[i * SIDE + j - 1] + from[i * SIDE + j];
    memcpy(from, to, SQUARE * sizeof *to);
    memset(to, 0, (SQUARE - SIDE) * sizeof *to);
#pragma accel parallel
    for (int i = 0; i < SIDE * SIDE; i++)
        to[i] += from[i] + 1;
    show(to, SQUARE * (long)sizeof *to);
    free(from);
}

static void product(void)
{
    float *a = make_floats((long)SIDE * DEPTH), *c = allocate(SQUARE * (long)sizeof *c);
#pragma accel parallel
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++) {
            float sum = 0;
            for (int k = 0; k < DEPTH; k++)
                sum += a[i * DEPTH + k] * a[k * SIDE + j];
            c[i * SIDE + j] = sum;
        }
    show(c, SQUARE * (long)sizeof *c);
    free(a);
}

static void passes(void)
{
    float *rows = make_floats(SQUARE);
#pragma accel parallel
    for (int i = 0; i < SIDE; i++) {
        float sum = 0;
        for (int j = 0; j < SIDE; j++)
            sum += rows[i * SIDE + j];
        for (int j = 0; j < SIDE; j++)
            rows[i * SIDE + j] += sum;
    }
    show(rows, SQUARE * (long)sizeof *rows);
}

#define CASE(name)                                                                                 \
    {                                                                                              \
#name, name                                                                                \
    }

static const struct {
    const char *name;
    void (*run)(void);
} cases[] = {CASE(counters), CASE(narrow_counters), CASE(stream),    CASE(gaps),
             CASE(bins),     CASE(gather),          CASE(long_rows), CASE(transpose),
             CASE(stencil),  CASE(product),         CASE(passes)};

/* With no argument, it lists them. */
int main(int argc, char **argv)
{
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        if (argc == 1)
            puts(cases[i].name);
        else if (strcmp(argv[1], cases[i].name) == 0)
            cases[i].run();
}
