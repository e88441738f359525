/* A tile in local memory, filled by one inner loop and drained by the next. */
/* { dg-do run } */
/* { dg-launches 1 "barrier" } */
#include <stdio.h>

enum { ROWS = 150, COLS = 91, T = 16 };
static int in[ROWS][COLS], out[COLS][ROWS];

int main(void)
{
    for (int i = 0; i < ROWS * COLS; i++)
        in[i / COLS][i % COLS] = i * 17 % 1013;
#pragma accel parallel groups collapse(2) threads(T, T)
    for (int row = 0; row < ROWS; row += T)
        for (int col = 0; col < COLS; col += T) {
            int tile[T][T + 1];
#pragma accel parallel collapse(2)
            for (int y = 0; y < T; y++)
                for (int x = 0; x < T; x++)
                    if (row + y < ROWS && col + x < COLS)
                        tile[y][x] = in[row + y][col + x];
#pragma accel parallel collapse(2)
            for (int x = 0; x < T; x++)
                for (int y = 0; y < T; y++)
                    if (row + y < ROWS && col + x < COLS)
                        out[col + x][row + y] = tile[y][x];
        }
    long check = 0;
    for (int i = 0; i < ROWS * COLS; i++)
        check += (long)out[i / ROWS][i % ROWS] * (i % 47 + 1);
    printf("%ld\n", check);
    return 0;
}
