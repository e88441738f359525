/* The start of every program of scenarios: the data that they share, and their output. */
#include <alloca.h>
#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Any value is valid, and any arithmetic is exact. */
typedef unsigned cell;
typedef cell helper(cell *first, cell *second, cell seen, int depth);

enum { MOST = 6000, INDEXED = 64, FEW = 16, ROWS = 6, COLUMNS = 10 };

struct block {
    cell values[FEW];
};

struct item {
    cell key;
    unsigned low : 5, high : 11;
    double weight; /* a whole number below 1024 */
};

struct mesh {
    int count; /* at most `size` */
    cell factor, *now, *next, edge[MOST];
};

static const char *scenario;
static int size; /* an array has twice as many cells, and any other pointer leads to this many */
cell global[MOST];
static cell hidden[MOST], weights[FEW], work[4], bias;
static struct mesh mesh;
static struct item records[FEW];
static int permutation[INDEXED], row_starts[FEW + 1]; /* the starts ascend, up to INDEXED */
static double **grid;                                 /* of whole numbers below 1024 */
static char text[FEW + 1];

static cell mix(cell seen, cell value)
{
    return (seen ^ seen >> 13) * 16777619 + value;
}

static cell digest(const cell *cells, int count)
{
    cell seen = 0;
    for (int i = 0; i < count; i++)
        seen = mix(seen, cells[i]);
    return seen;
}

static void show(const char *name, cell value)
{
    printf("%s: %s %u\n", scenario, name, value);
}

static cell *sow(cell *cells, int count, cell seed)
{
    for (int i = 0; i < count; i++)
        cells[i] = mix(seed + i, i) >> 3;
    return cells;
}

static void begin(const char *name, int cells)
{
    scenario = name;
    mesh.count = size = cells;
    mesh.factor = bias = 3;
    mesh.now = sow(malloc(2 * size * sizeof(cell)), 2 * size, 1);
    mesh.next = calloc(2 * size, sizeof(cell));
    sow(mesh.edge, 2 * size, 2);
    sow(global, 2 * size, 3);
    sow(hidden, 2 * size, 4);
    sow(weights, FEW, 5);
    sow(work, 4, 6);
    for (int i = 0; i < INDEXED; i++)
        permutation[i] = i;
    for (int i = 0; i < FEW; i++) {
        records[i] = (struct item){i, i, i, i};
        row_starts[i + 1] = 2 * i;
        text[i] = 'a';
    }
    grid = malloc(ROWS * sizeof *grid);
    for (int y = 0; y < ROWS; y++)
        grid[y] = calloc(COLUMNS, sizeof **grid);
}

/* Also runs at exit, for a scenario that does not return. */
static void end(void)
{
    cell in_records = 0, in_grid = 0;
    if (!scenario)
        return;
    for (const struct item *item = records; item < records + FEW; item++)
        in_records = mix(in_records, item->key + item->low * 3 + item->high + (cell)item->weight);
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++)
            in_grid = mix(in_grid, (cell)grid[y][x]);
        free(grid[y]);
    }
    show("mesh.now", digest(mesh.now, 2 * size));
    show("mesh.next", digest(mesh.next, 2 * size));
    show("mesh.edge", digest(mesh.edge, 2 * size));
    show("global", digest(global, 2 * size));
    show("hidden", digest(hidden, 2 * size));
    show("weights", digest(weights, FEW));
    show("work", digest(work, 4));
    show("permutation", digest((cell *)permutation, INDEXED));
    show("row_starts", digest((cell *)row_starts, FEW + 1));
    show("records", in_records);
    show("grid", in_grid);
    show(text, bias + mesh.factor + mesh.count);
    free(grid);
    free(mesh.now);
    free(mesh.next);
    scenario = NULL;
}
