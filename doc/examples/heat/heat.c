/* A laser moves in a circle over a square plate, whose edges are kept cold. This is the program
   that tutorial.md begins with. Usage: heat CELLS-ALONG-A-SIDE STEPS */
#include "history.h"

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct plate {
    int n;
    double *now, *next; /* temperatures, n by n */
};

static double *new_field(long n)
{
    double *field = calloc(n * n, sizeof *field);
    if (!field)
        err(EXIT_FAILURE, "cannot hold the plate");
    return field;
}

static void shine(struct plate *plate, double spot_x, double spot_y)
{
    int n = plate->n;
    double h = 1.0 / n, y = h;
    for (int i = 1; i < n - 1; i++) {
        double x = h;
        for (int j = 1; j < n - 1; j++) {
            double r2 = (x - spot_x) * (x - spot_x) + (y - spot_y) * (y - spot_y);
            plate->now[i * n + j] += 20 * exp(-r2 / 0.002);
            x += h;
        }
        y += h;
    }
}

/* Returns the highest temperature. */
static double conduct(struct plate *plate)
{
    int n = plate->n;
    double *t = plate->now, *next = plate->next, hottest = 0;
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++) {
            int at = i * n + j;
            next[at] = (t[at] + t[at - 1] + t[at + 1] + t[at - n] + t[at + n]) / 5;
            if (next[at] > hottest)
                hottest = next[at];
        }
    plate->now = next;
    plate->next = t;
    return hottest;
}

int main(int argc, char **argv)
{
    long n = argc == 3 ? strtol(argv[1], NULL, 10) : 0;
    long steps = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
    if (n < 3 || n > 40000 || steps < 1 || steps > 1000000)
        errx(EXIT_FAILURE, "usage: heat CELLS-ALONG-A-SIDE STEPS");
    struct plate plate = {(int)n, new_field(n), new_field(n)};
    for (int step = 0; step < steps; step++) {
        shine(&plate, 0.5 + cos(step / 50.0) / 4, 0.5 + sin(step / 50.0) / 4);
        double hottest = conduct(&plate);
        history_add(hottest);
    }
    double total = 0;
    for (long at = 0; at < n * n; at++)
        total += plate.now[at];
    printf("mean %.3f\n", total / (double)(n * n));
    history_print();
    free(plate.now);
    free(plate.next);
    return EXIT_SUCCESS;
}
