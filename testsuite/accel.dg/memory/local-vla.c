/* Variable-length arrays that are locals of the function, in three dimensions. */
/* { dg-do run } */
#include "../show.h"

struct pair {
    int one : 9, other : 14;
};

static void run(int n, int m)
{
    int cube[n][m][3], line[n];
    struct pair pairs[n][m];
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        int(*plane)[3] = cube[i];
        line[i] = i * m;
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < 3; k++)
                plane[j][k] = line[i] + j * k;
            pairs[i][j].one = i - j;
            pairs[i][j].other = cube[i][j][2];
        }
    }
    long sum = 0;
    for (int i = 0; i < n * m; i++)
        sum += (long)pairs[i / m][i % m].one * pairs[i / m][i % m].other;
    show("cube", cube, sizeof cube);
    printf("%ld\n", sum);
}

int main(void)
{
    run(17, 9);
}
