/* Data and reference for spmv: rows of 24 to 40 entries, within 4096 of the diagonal. */
#include "testsuite/bench/harness/workload.h"
#include "testsuite/bench/workloads/loops.h"

enum { SHORTEST_ROW = 24, LONGEST_ROW = 40, REACH = 4096 };
enum { LENGTH_STREAM = 100, COLUMN_STREAM };

static int n;
static int *row_start, *column;
static double *value, *x, *y;

static double expected(long row)
{
    long double sum = 0;
    for (int k = row_start[row]; k < row_start[row + 1]; k++)
        sum += (long double)value[k] * x[column[k]];
    return (double)sum;
}

/* One column from each equal slice of the band, so that they are sorted and distinct. */
static void choose_columns(int row)
{
    int first = row < REACH ? 0 : row - REACH;
    int last = row + REACH < n ? row + REACH : n - 1;
    int slice = (last - first + 1) / (row_start[row + 1] - row_start[row]);
    for (int k = row_start[row]; k < row_start[row + 1]; k++, first += slice)
        column[k] = first + (int)(random_bits(COLUMN_STREAM, k) % slice);
}

void workload_set_up(bool full_size)
{
    n = full_size ? 1 << 22 : 10007;
    row_start = new_input(n + 1, sizeof *row_start);
    row_start[0] = 0;
    for (int row = 0; row < n; row++) {
        int extra = (int)(random_bits(LENGTH_STREAM, row) % (LONGEST_ROW - SHORTEST_ROW + 1));
        row_start[row + 1] = row_start[row] + SHORTEST_ROW + extra;
    }
    column = new_input(row_start[n], sizeof *column);
#pragma omp parallel for
    for (int row = 0; row < n; row++)
        choose_columns(row);
    value = random_doubles(row_start[n], 1, 2);
    x = random_doubles(n, 1, 2);
    y = new_output((struct output){"y", ELEMENT_DOUBLE, n, expected, .tolerance = 1e-13});
}

void workload_call(void)
{
    spmv(n, placed(row_start), placed(column), placed(value), placed(x), placed(y));
}
