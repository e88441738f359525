/* Floating-point sums in memory, however it is reached. Those shown are exact in any order. */
/* { dg-do run } */
/* { dg-also-on "groups-of-1 groups-of-3 level-zero-cramped fpga intel-cpu" } */
#include "../show.h"

#include <complex.h>
#include <string.h>
#include <sys/mman.h>

enum { SIZE = 70, KEYS = 900 };

struct particle {
    double place, force;
    float charge;
    int neighbours;
};

struct survey {
    int count;
    double sum;
    const double *data;
    int *bins;
    float parts[16];
};

static double matrix[SIZE * SIZE], x[SIZE], y[2 * SIZE], *grid, mass;
static struct particle particles[SIZE];
static int keys[KEYS];

/* With a step of 0 threads along j share a copy, and with a step of 1 they must not. */
static void add_rows(int rows, int columns, int step, const double *a, double *sums)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            sums[i * step + j] += a[i * columns + j] * x[i];
}

static void take_survey(struct survey *survey, double *total)
{
#pragma accel parallel
    for (int i = 0; i < survey->count; i++) {
        survey->sum += survey->data[i];
        *total -= 2 * survey->data[i];
        survey->bins[keys[i]]++;
        survey->parts[i & 15] += 0.5;
    }
}

static void find_forces(void)
{
#pragma accel parallel
    for (int i = 0; i < SIZE; i++)
        for (int j = i + 1; j < SIZE; j++) {
            double distance = particles[i].place - particles[j].place;
            if (distance * distance > 20)
                continue;
            particles[i].force += distance;
            particles[j].force -= distance;
            particles[i].charge += 1;
            particles[j].neighbours++;
        }
}

static int deposit(int cell, double weight)
{
    if (cell == 3)
        return 0;
    grid[cell] += weight;
    grid[cell + 1] += 1 - weight;
    mass += weight;
    return cell;
}

static void add_to(double *sum, double amount)
{
    *sum += amount;
}

static void deposit_all(int *cells, double *odd)
{
#pragma accel parallel
    for (int i = 0; i < KEYS; i++) {
        cells[i] = deposit(keys[i], i % 4 * 0.25);
        add_to(&x[keys[i]], 1);
        add_to(odd + 1 + i % 2 * 2, -0.0);
    }
}

static void scatter(const int *places, double unit, double complex *sums)
{
#pragma accel parallel
    for (int i = 0; i < KEYS; i++)
        sums[places[i]] += unit * (i + I);
}

/* The span of the sums has an unreadable page in it. Sums that round must do so alike each time. */
static void scatter_around_gap(void)
{
    enum { PAGE = 4096, PER_PAGE = PAGE / sizeof(double complex) };
    static int places[KEYS];
    static double complex first[PER_PAGE];
    double complex *sums =
        mmap(NULL, 3 * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(sums + PER_PAGE, PAGE, PROT_NONE);
    for (int i = 0; i < KEYS; i++)
        places[i] = i % 2 * 2 * PER_PAGE + i % 7;
    scatter(places, 1, sums);
    show("far sums", sums + 2 * PER_PAGE, PAGE);
    for (int run = 0; run < 2; run++) {
        memcpy(first, sums, PAGE);
        memset(sums, 0, PAGE);
        scatter(places, 0.1, sums);
    }
    printf("%d\n", memcmp(first, sums, PAGE) == 0);
}

int main(void)
{
    static int bins[50], cells[KEYS];
    for (int i = 0; i < SIZE * SIZE; i++)
        matrix[i] = i * 7 % 13;
    for (int i = 0; i < KEYS; i++)
        keys[i] = i * i % 47;
    for (int i = 0; i < SIZE; i++)
        particles[i].place = x[i] = i * 5 % 11;
    add_rows(SIZE, SIZE, 0, matrix, y);
    add_rows(SIZE, SIZE, 1, matrix, y);
    add_rows(2, SIZE, SIZE, matrix, y);
    SHOW(y);

    struct survey survey = {KEYS, 1, matrix, bins, {2}};
    double total = 3, zeros[] = {-0.0, -0.0, -0.0, 0.0};
    take_survey(&survey, &total);
    printf("%.1f %.1f\n", survey.sum, total);
    SHOW(bins);
    SHOW(survey.parts);

    find_forces();
    SHOW(particles);

    grid = y + 5;
    deposit_all(cells, zeros);
    printf("%.2f\n", mass);
    SHOW(cells);
    SHOW(x);
    SHOW(y);
    SHOW(zeros);
    scatter_around_gap();
}
