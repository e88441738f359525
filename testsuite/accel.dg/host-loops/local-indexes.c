/* A helper's own array of subscripts is another at each call, though it lies in the same place. */
/* { dg-do run } */
#include "grid.h"

enum { PICKS = 1000 };

static double gather(const double *cells, int first)
{
    int places[PICKS];
    double sum = 0;
    for (int i = 0; i < PICKS; i++)
        places[i] = first + i % 50;
    for (int i = 0; i < PICKS; i++)
        sum += cells[places[i]];
    return sum;
}

static void scatter(double *cells, int first)
{
    int places[PICKS];
    for (int i = 0; i < PICKS; i++)
        places[i] = first + i % 50;
    for (int i = 0; i < PICKS; i++)
        cells[places[i]] = 700;
}

int main(void)
{
    double *cells = new_grid();
    BETWEEN(printf("%ld\n", (long)gather(cells, 9000 * step)));
    BETWEEN(scatter(cells, 9000 * step));
    show(cells);
}
