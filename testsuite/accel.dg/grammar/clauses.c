/* Every form of clause and range that a loop takes, with run-time operands. */
/* { dg-do run } */
#include <stdio.h>
#include <string.h>

#define ALL(array) array[0:n]

struct vector { int length; double *values; };

static int half(int n)
{
    return n / 2;
}

static double combine(int n, double m[n][n], const struct vector *v, double *out, const char *mode)
{
    double sum = 0, term;
#pragma accel parallel name(rows), in(m[0:n][:n], v->values[:v->length]) out(ALL(out)) \
    private(term) reduction(+: sum) threads(half(n) * 2) if(n > 1 && strcmp(mode, "off"))
    for (int i = 0; i < n; i++) {
        term = m[i][i] * v->values[i];
        out[i] = term;
        sum += term;
    }
    return sum;
}

int main(void)
{
    int n = 16;
    double m[n][n], values[16], out[16];
#pragma accel parallel collapse(2) out(m) independent threads(4, (long)4.5)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            m[i][j] = i + j;
#pragma accel parallel in(m[1][0:n], n) inout(values[:8], values[8:])
    for (int i = 0; i < n; i++)
        values[i] = m[1][i];
    struct vector v = {n, values};
    double sum = combine(n, m, &v, out, "on");
    printf("%g %g\n", sum, out[15]);
}
