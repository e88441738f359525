/* Heat flow round a cylinder, whose rows are dealt out to MPI ranks in strips. Each strip stays on
 * its rank's device, and only the rows at its two edges cross at each step.
 *
 *     mpicc -O2 $(pkg-config --cflags accel) halo.c $(pkg-config --libs accel) -o halo
 *     ACCEL_DEVICE=gpu mpirun -n 2 ./halo [ROWS_PER_RANK COLUMNS STEPS]
 */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

/* Rows 1 to `rows` are this rank's. Rows 0 and `rows` + 1, the halos, mirror its neighbours'. */
struct strip {
    long rows, columns;
    int rank, above, below;
};

static double *new_field(const struct strip *strip)
{
    long cells = (strip->rows + 2) * strip->columns;
    double *field = calloc(cells, sizeof *field);
    if (!field) {
        perror("halo");
        exit(EXIT_FAILURE);
    }
    long first = strip->rank * strip->rows * strip->columns;
    for (long i = 0; i < cells; i++)
        field[i] = (double)((first + i) * 7919 % 1000);
    return field;
}

static void exchange_halos(const struct strip *strip, double *field)
{
    int width = (int)strip->columns;
    double *upper_halo = field, *first_row = field + width;
    double *last_row = field + strip->rows * width, *lower_halo = last_row + width;
#pragma accel update host(first_row [0:width], last_row [0:width])
    MPI_Sendrecv(first_row, width, MPI_DOUBLE, strip->above, 0, lower_halo, width, MPI_DOUBLE,
                 strip->below, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Sendrecv(last_row, width, MPI_DOUBLE, strip->below, 1, upper_halo, width, MPI_DOUBLE,
                 strip->above, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
#pragma accel update device(upper_halo [0:width], lower_halo [0:width])
}

/* No heat leaves through the first and last columns. */
static void diffuse(long rows, long columns, const double *field, double *next)
{
#pragma accel parallel
    for (long i = 1; i <= rows; i++)
        for (long j = 0; j < columns; j++) {
            long at = i * columns + j;
            double sum = field[at] + field[at - columns] + field[at + columns];
            sum += field[j > 0 ? at - 1 : at] + field[j < columns - 1 ? at + 1 : at];
            next[at] = 0.2 * sum;
        }
}

static double sum_squares(long count, const double *values)
{
    double sum = 0;
#pragma accel parallel
    for (long i = 0; i < count; i++)
        sum += values[i] * values[i];
    return sum;
}

/* Returns the sum of the squares of the strip's final temperatures. */
static double simulate(const struct strip *strip, long steps)
{
    long rows = strip->rows, columns = strip->columns;
    double *field = new_field(strip), *next = new_field(strip), energy;
#pragma accel data in(field [0:(rows + 2) * columns]) scratch(next [0:(rows + 2) * columns])
    {
        for (long step = 0; step < steps; step++) {
            exchange_halos(strip, field);
            diffuse(rows, columns, field, next);
            double *previous = field;
            field = next;
            next = previous;
        }
        energy = sum_squares(rows * columns, field + columns);
    }
    free(field);
    free(next);
    return energy;
}

int main(int argc, char **argv)
{
    long sizes[] = {4096, 4096, 1000};
    for (int i = 0; i < 3 && argc == 4; i++)
        sizes[i] = strtol(argv[i + 1], NULL, 10);
    if ((argc != 1 && argc != 4) || sizes[0] < 1 || sizes[1] < 1) {
        fputs("usage: halo [ROWS_PER_RANK COLUMNS STEPS]\n", stderr);
        return 2;
    }
    int rank, ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    struct strip strip = {sizes[0], sizes[1], rank, (rank + ranks - 1) % ranks, (rank + 1) % ranks};
    double energy = simulate(&strip, sizes[2]), total;
    MPI_Reduce(&energy, &total, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("After %ld steps on %d ranks, the squares add up to %.10e\n", sizes[2], ranks,
               total);
    MPI_Finalize();
    return EXIT_SUCCESS;
}
