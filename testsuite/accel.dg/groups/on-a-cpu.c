/* A CPU device runs this with no group, since PoCL would lose the first thread's update. */
/* { dg-do run } */
/* { dg-env "ACCEL_SCHEDULE=device" } */
#include "../show.h"

enum { ROWS = 64, N = 400 };
static double cells[ROWS][N], visits[16];

int main(void)
{
#pragma accel parallel groups threads(64)
    for (int i = 0; i < ROWS; i++) {
        double row[N];
        for (int j = 0; j < N; j++)
            row[j] = i + j;
#pragma accel atomic
        visits[i % 16] += 1;
#pragma accel parallel
        for (int j = 0; j < N; j++)
            row[j] += cells[i][j];
        double pivot = row[3];
#pragma accel parallel
        for (int j = 0; j < N; j++)
            cells[i][j] = row[j] + pivot;
    }
    printf("%g\n", visits[0]);
    SHOW(cells);
}
