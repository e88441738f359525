/* Variable-length arrays that the loop's body and its callees declare. */
/* { dg-do run } */
#include <alloca.h>
#include <stdio.h>

enum { ROWS = 70 };
static long out[ROWS];
static int lengths[ROWS];

static void print(const char *name)
{
    long check = 0;
    for (int i = 0; i < ROWS; i++)
        check += out[i] * (i + 1);
    printf("%s %ld\n", name, check);
}

static long fold(int count, const int *values)
{
    long total = 0;
    while (count-- > 0)
        total = (total * 3 + values[count]) % 1000003;
    return total;
}

static long in_callee(int seed, int count)
{
    int own[count], *taken = alloca(count * sizeof *taken);
    for (int k = 0; k < count; k++) {
        own[k] = seed + k;
        taken[count - 1 - k] = seed * k;
    }
    if (seed % 5 == 0)
        return own[count / 2];
    return fold(count, own) - fold(count, taken);
}

static void with_sizes(int width, size_t height)
{
#pragma accel parallel
    for (int i = 0; i < ROWS; i++) {
        int tile[height][width];
        char odd[width];
        if (i == 3)
            continue;
        for (int x = 0; x < width; x++) {
            odd[x] = (char)((i + x) & 1);
            for (size_t y = 0; y < height; y++)
                tile[y][x] = i + x * (int)y + odd[x / 2];
        }
        out[i] = fold(width, tile[height - 1]) + in_callee(i, width + 2) + (long)sizeof tile;
    }
    print("sizes");
}

int main(void)
{
    with_sizes(5, 3);
    with_sizes(301, 7);
#pragma accel parallel
    for (int i = 0; i < ROWS; i++) {
        int row[i + 1], square[i % 6 + 1][i % 6 + 1];
        for (int k = 0; k <= i; k++)
            row[k] = square[k % (i % 6 + 1)][i % 6] = k * i;
        out[i] = fold(i + 1, row) + square[i % 6][i % 6];
    }
    print("growing");
    for (int i = 0; i < ROWS; i++)
        lengths[i] = i * 7 % 19 + 1;
#pragma accel parallel
    for (int i = 0; i < ROWS; i++)
        for (int pass = 0; pass < 3; pass++) {
            int row[lengths[i] + pass];
            for (int k = 0; k < lengths[i] + pass; k++)
                row[k] = i - k;
            out[i] += fold(lengths[i] + pass, row);
        }
    print("loaded");
    return 0;
}
