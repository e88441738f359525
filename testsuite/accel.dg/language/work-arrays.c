/* Arrays from outside the loop that each iteration fills before it reads them. Each must end with
   its sequential contents. */
/* { dg-do run } */
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 41, COLS = 13 };
static int in[ROWS][COLS], out[ROWS][COLS];
static int window[9];
static int *counts;

static void print(const char *name, const int *work, int length)
{
    long check = 0, left = 0;
    for (int i = 0; i < ROWS * COLS; i++)
        check += (long)out[i / COLS][i % COLS] * (i % 37 + 1);
    for (int i = 0; i < length; i++)
        left += (long)work[i] * (i + 1);
    printf("%s %ld %ld\n", name, check, left);
}

static void doitgen(int nr, int nq, int np, int a[nr][nq][np], int *sum)
{
#pragma accel parallel
    for (int r = 0; r < nr; r++)
        for (int q = 0; q < nq; q++) {
            for (int p = 0; p < np; p++) {
                sum[p] = 0;
                for (int s = 0; s < np; s++)
                    sum[p] += a[r][q][s] * in[s][p];
            }
            for (int p = 0; p < np; p++)
                a[r][q][p] = sum[p] % 101;
        }
}

static void sweep(int n, const int *from, int *to, int *c, int *d)
{
    c[0] = from[0];
    d[0] = from[0] / 2;
    for (int k = 1; k < n; k++) {
        c[k] = (from[k] - c[k - 1]) % 7;
        d[k] = (from[k] + d[k - 1] * c[k - 1]) % 11;
    }
    to[n - 1] = d[n - 1];
    for (int k = n - 2; k >= 0; k--)
        to[k] = (d[k] - c[k] * to[k + 1]) % 13;
}

static void thomas(int n)
{
    int *both = calloc(2 * n, sizeof *both), *c = both, *d = both + n;
#pragma accel parallel
    for (int i = 0; i < ROWS; i++)
        sweep(n, in[i], out[i], c, d);
    print("thomas", both, 2 * n);
    free(both);
}

static void two_rows(int n)
{
    int table[2][n + 1];
#pragma accel parallel
    for (int i = 0; i < ROWS; i++) {
        for (int b = 0; b <= n; b++)
            table[0][b] = b;
        for (int a = 1; a <= n; a++) {
            table[a & 1][0] = a;
            for (int b = 1; b <= n; b++) {
                int best = table[(a - 1) & 1][b - 1] + (in[i][a - 1] != in[0][b - 1]);
                if (table[a & 1][b - 1] + 1 < best)
                    best = table[a & 1][b - 1] + 1;
                table[a & 1][b] = best;
            }
        }
        out[i][0] = table[n & 1][n];
    }
    print("two rows", table[0], 2 * (n + 1));
}

static void sort_window(void)
{
    for (int k = 1; k < 9; k++) {
        int moved = window[k], place = k;
        for (; place > 0 && window[place - 1] > moved; place--)
            window[place] = window[place - 1];
        window[place] = moved;
    }
}

static void median(void)
{
#pragma accel parallel
    for (int y = 1; y < ROWS - 1; y++)
        for (int x = 1; x < COLS - 1; x++) {
            int taken = 0;
            for (int dy = -1; dy <= 1; dy++)
                for (int dx = -1; dx <= 1; dx++)
                    window[taken++] = in[y + dy][x + dx];
            sort_window();
            out[y][x] = window[4];
        }
    print("median", window, 9);
}

static void histogram(int bins)
{
    counts = malloc(bins * sizeof *counts);
#pragma accel parallel
    for (int i = 0; i < ROWS; i++) {
        for (int b = 0; b < bins; b++)
            counts[b] = 0;
        for (int k = 0; k < COLS; k++)
            counts[in[i][k]]++;
        for (int b = 0; b < bins; b++)
            out[i][b % COLS] += counts[b] * b;
    }
    print("histogram", counts, bins);
    free(counts);
}

static void growing(int n, int *work)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        for (int k = 0; k <= i; k++)
            if (in[i][k] > 9)
                work[k] = i - k;
            else
                work[k] = out[i][k];
        for (int k = i; k >= 0; k--)
            out[i][k] = work[i - k];
    }
    print("growing", work, COLS);
}

static void cleared_matrix(int rows, int columns, int *work)
{
#pragma accel parallel
    for (int i = 0; i < ROWS; i++) {
        for (int k = 0; k < rows * columns; k++)
            work[k] = i;
        for (int a = 0; a < rows; a++)
            for (int b = 0; b < columns; b++)
                out[i][a] += work[a * columns + b] += in[i][b];
    }
    print("matrix", work, rows * columns);
}

int main(void)
{
    int work[COLS] = {0};
    for (int i = 0; i < ROWS * COLS; i++)
        out[i / COLS][i % COLS] = in[i / COLS][i % COLS] = i * i % 23;
    doitgen(10, 4, COLS, (void *)out, work);
    print("doitgen", work, COLS);
    thomas(COLS);
    two_rows(COLS - 1);
    median();
    histogram(23);
    growing(COLS - 2, work);
    cleared_matrix(3, 4, work);
    return 0;
}
