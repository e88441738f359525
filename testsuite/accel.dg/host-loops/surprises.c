/* Host loops that write less than they seem to, or that change their own footprints. */
/* { dg-do run } */
#include "grid.h"

#include <assert.h>

static int limit;

static void stop_early(double *cells, int n, int last)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            if (rand() % 64 == 0 && i >= last)
                return;
            cells[i * n + j] = 1;
        }
}

static void skip_some(double *cells, int count)
{
    for (int i = 0; i < count; i++) {
        int choice = rand() % 3;
        assert(choice < 3);
        if (choice == 0)
            cells[i] = 2;
        else if (choice == 1)
            cells[i] = 3;
    }
}

static void skip_rows(double **rows, int n)
{
    for (int i = 0; i < n; i += 2)
        for (int j = i; j < n; j += 2)
            rows[i][j] = rows[j][j] = 4;
}

static void move_bound(double *cells, const int *bound, int *same)
{
    for (int i = 0; i < *bound; i++) {
        cells[i] += 5;
        *same = 3000;
    }
}

static void move_counter(double *cells, int *same)
{
    for (limit = 0; limit < 100; limit++) {
        cells[limit] = 6;
        *same += 9;
    }
}

static void move_subscripts(double *cells, const int *places, int *same)
{
    for (int k = 0; k < 8; k++) {
        cells[places[k]] += 7;
        same[k + 1] = 5000 * k;
    }
}

static void move_rows(double **rows, double **same, double *other)
{
    for (int i = 0; i < 4; i++) {
        rows[i][1] += 8;
        same[i + 1] = other + 700 * i;
    }
}

static int search(const double *cells, double wanted)
{
    int i = 0;
    while (cells[i] < wanted || i < 40000)
        i++;
    return i;
}

static void spell(char *text, int count, int step)
{
#pragma accel parallel
    for (int i = 0; i < count; i++)
        text[i] = i % 100 == 90 + step ? 0 : 'a' + (i + step) % 26;
}

static void print_words(const char *text)
{
    for (int k = 0; k < 3; k++)
        printf("%d %s\n", k, text + 100 * k + 5);
}

int main(void)
{
    double *cells = new_grid(), *rows[SIDE];
    char *text = malloc(400);
    for (int i = 0; i < SIDE; i++)
        rows[i] = cells + i * SIDE;
    BETWEEN(stop_early(cells, SIDE, 100));
    show(cells);
    BETWEEN(skip_some(cells, CELLS));
    show(cells);
    BETWEEN(skip_rows(rows, SIDE));
    show(cells);
    BETWEEN(int bound = 10; move_bound(cells, &bound, &bound));
    BETWEEN(move_counter(cells, &limit));
    BETWEEN(int places[9] = {0}; move_subscripts(cells, places, places));
    BETWEEN(rows[1] = rows[2] = rows[3] = cells; move_rows(rows, rows, cells + 9000));
    BETWEEN(printf("%d\n", search(cells, 15)));
    BETWEEN(spell(text, 400, step); print_words(text));
    show(cells);
}
