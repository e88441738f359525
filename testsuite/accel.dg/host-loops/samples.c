/* Host loops that look at a few elements fetch only those. */
/* { dg-do run } */
/* { dg-max-bytes 1200000 } */
#include "grid.h"

struct field {
    int width, height;
    double *cells, total;
};

int counter;
double largest;

static double at(const struct field *field, int row, int column)
{
    return field->cells[row * field->width + column];
}

static void sum_column(struct field *field)
{
    for (int row = 0; row < field->height; row++)
        field->total += at(field, row, 5);
}

static void print_some(const char *label, const double *cells, int count)
{
    for (int i = 0; i < count; i += count / 10)
        printf("%s[%d] = %g\n", label, i, cells[i]);
}

static void use_globals(const double *cells)
{
    for (counter = 0; counter < SIDE; counter++)
        if (cells[counter * (SIDE + 1)] > largest)
            largest = cells[counter * (SIDE + 1)];
}

static int find_in_column(const double *cells, int n, double limit)
{
    for (int i = 0; i < n; i++)
        if (cells[i * n + 2] > limit)
            return i;
    return -1;
}

static void use_probes(double *cells, const int *probes, int count)
{
    long double sum = 0;
    for (int k = 0; k < count; k++) {
        sum += cells[probes[k]] + cells[k * 7919 % CELLS];
        cells[probes[k] + 1] += rand() % 4;
    }
    printf("%Lg\n", sum);
}

int main(void)
{
    double *cells = new_grid();
    struct field field = {SIDE, SIDE, cells, 0};
    int probes[] = {3, 60000, 411, 30001, 9, 65000, 12345, 50000, 2222, 44444};
    BETWEEN(sum_column(&field));
    BETWEEN(print_some("cell", cells, CELLS));
    BETWEEN(use_globals(cells));
    BETWEEN(printf("%d\n", find_in_column(cells, SIDE, 20)));
    BETWEEN(use_probes(cells, probes, 10));
    printf("%g %g %d\n", field.total, largest, counter);
    show(cells);
}
