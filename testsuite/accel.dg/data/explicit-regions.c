/* enter, data, update and exit around calls that the compiler cannot see through. */
/* { dg-do run } */
/* { dg-max-bytes 900000 } */
/* { dg-skip-oclgrind "too many launches" } */
#include <stdio.h>
#include <stdlib.h>

struct field {
    int n;
    int *values;
};

static void advance(struct field *f, int t)
{
#pragma accel parallel
    for (int i = 0; i < f->n; i++)
        f->values[i] = (f->values[i] * 5 + i + t) % 1009;
}

static void (*volatile step)(struct field *, int) = advance;

int main(void)
{
    struct field f = {100000, calloc(100000, sizeof(int))};
    /* clang-format off */
#pragma accel enter in(f.values[0:f.n])
    for (int t = 0; t < 30; t++) {
#pragma accel data inout(f.values[:f.n])
        step(&f, t);
#pragma accel update host(f.values[10:1])
        f.values[20] = f.values[10] + 1;
#pragma accel update device(f.values[20:1])
    }
#pragma accel exit out(f.values[0:f.n])
    /* clang-format on */
    long check = 0;
    for (int i = 0; i < f.n; i++)
        check += (long)f.values[i] * (i % 19 + 1);
    printf("%ld\n", check);
    free(f.values);
    return 0;
}
