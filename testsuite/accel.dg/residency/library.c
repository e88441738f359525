/* Copies and fills run on the device, and blocks that are freed never come back. */
/* { dg-do run } */
/* { dg-additional-options "-D_GNU_SOURCE" } */
/* { dg-max-bytes 36000 } */
#include "steps.h"

#include <string.h>
#include <strings.h>

enum { ROW = 500 };

static void copy_rows(unsigned *to, const unsigned *from)
{
    for (int row = 0; row < N; row += ROW)
        memcpy(to + row, from + row, ROW * sizeof *to);
}

static unsigned sample_through_stack(const unsigned *array)
{
    unsigned part[100];
    memcpy(part, array + 7, sizeof part);
    return part[3] + part[99];
}

int main(void)
{
    unsigned *a = new_array(), first[4];
    FILE *file = tmpfile();
    for (int step = 0; step < STEPS; step++) {
        unsigned *b = malloc(N * sizeof *b), *zeros = calloc(8, sizeof *zeros);
        advance(b, a, N);
        advance(zeros, zeros, 8);
        if (step % 2)
            copy_rows(a, b);
        else
            printf("%d\n", memmove(a, b, N * sizeof *a) == a);
        memset(a + 100, step, ROW * sizeof *a);
        bzero(a + 1000, ROW * sizeof *a);
        mempcpy(a + 2000, b, ROW * sizeof *a);
        memmove(a + 3001, a + 3000, 3 * sizeof *a);
        zeros = realloc(zeros, 64 * sizeof *zeros);
        printf("%u %u %d\n", zeros[7], sample_through_stack(a), memcmp(a, b, 16) == 0);
        fwrite(a + 5, sizeof *a, 4, file);
        snprintf((char *)(a + 50), 8, "%d", step);
        free(zeros);
        free(b);
    }
    fseek(file, 0, SEEK_SET);
    if (fread(a + 9, sizeof *a, 4, file) != 4)
        return 1;
    memcpy(first, a + 8, sizeof first);
    advance(a, a, N);
    print_hash("first", first, 4);
    print_hash("a", a, N);
    free(a);
}
