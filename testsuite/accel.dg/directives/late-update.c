/* What the host has written in a kept range survives other host code until its `update`. */
/* { dg-do run } */
/* { dg-skip-oclgrind "it takes thousands of rows" } */
#include <stdio.h>
#include <string.h>

enum { ROWS = 3000, WIDTH = 32, CELLS = ROWS * WIDTH };

static struct {
    char name[64];
    int cells[CELLS];
} model = {.name = "run"};

static void clear_first(int *cells)
{
    cells[0] = -1;
}

static void (*volatile receive)(int *) = clear_first;

__attribute__((noipa)) static void run(const char *name, int *cells, size_t edge_bytes)
{
    static const int edge[WIDTH] = {5};
    long sum = 0;
#pragma accel data inout(cells [0:CELLS])
    {
#pragma accel parallel
        for (int i = 0; i < CELLS; i++)
            cells[i] = 1;
        receive(cells);
#pragma accel parallel
        for (int i = WIDTH; i < CELLS; i++)
            cells[i] += 1;
        printf("%zu %zu\n", strlen(name), strnlen(name, 4096));
        for (int row = 1; row < ROWS; row++)
            memcpy(cells + row * WIDTH, edge, edge_bytes);
#pragma accel update device(cells [0:1])
#pragma accel parallel
        for (int i = 0; i < WIDTH; i++)
            sum += cells[i];
    }
    printf("%d %ld\n", cells[0], sum);
}

int main(void)
{
    run(model.name, model.cells, sizeof(int));
}
