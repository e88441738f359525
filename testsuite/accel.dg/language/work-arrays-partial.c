/* Work arrays that iterations fill only in part, or not at all. */
/* { dg-do run } */
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 41, COLS = 13 };
static int in[ROWS][COLS], out[ROWS][COLS];
static int hidden[COLS];

static void print(const char *name)
{
    long check = 0;
    for (int i = 0; i < ROWS * COLS; i++)
        check += (long)out[i / COLS][i % COLS] * (i % 37 + 1);
    printf("%s %ld\n", name, check);
}

static void reverse_through_hidden(const int *from, int *to, int count)
{
    for (int k = 0; k < count; k++)
        hidden[k] = from[k];
    for (int k = 0; k < count; k++)
        to[k] += hidden[count - 1 - k];
}

static void unread_afterwards(int n)
{
    int *buffer = malloc(n * sizeof *buffer), own[n];
    if (!buffer)
        return;
#pragma accel parallel
    for (int i = 0; i < ROWS; i++) {
        if (in[i][1] % 2)
            continue;
        for (int k = i; k < n; k++)
            buffer[k] = own[k] = in[i][k] + i;
        for (int k = i + 1; k < n; k++)
            out[i][k] = buffer[k - 1] * own[k];
        reverse_through_hidden(in[i], out[i], in[i][2] % COLS);
    }
    free(buffer);
    print("unread");
}

static void gathered(void)
{
    int list[COLS];
#pragma accel parallel
    for (int i = 0; i < ROWS; i++) {
        int count = 0;
        for (int k = 0; k < COLS; k++)
            if (in[i][k] > 5)
                list[count++] = in[i][k];
        for (int k = 0; k < count; k++)
            out[i][1] = (out[i][1] * 3 + list[k]) % 1009;
    }
    print("gathered");
}

struct solver {
    int width;
    int *work;
};

static void on_the_users_word(struct solver *solver, int n)
{
    int order[n];
#pragma accel parallel private(solver->work [1:n], order)
    for (int i = 0; i < ROWS; i++) {
        int kept = 0;
        for (int k = 0; k < solver->width; k++)
            if (in[i][k] > 8) {
                order[kept++] = k;
                solver->work[1 + k] = in[i][k];
            }
        for (int k = 0; k < kept; k++)
            out[i][0] += solver->work[1 + order[k]] * k;
    }
    print("clause");
}

int main(void)
{
    int work[COLS + 1];
    for (int i = 0; i < ROWS * COLS; i++)
        in[i / COLS][i % COLS] = i * i % 23;
    unread_afterwards(COLS);
    gathered();
    on_the_users_word(&(struct solver){COLS, work}, COLS);
    return 0;
}
