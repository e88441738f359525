/* A minimum or maximum and what is assigned with it keep the sequential result, through ties, NaN,
   and a first value that nothing beats. */
/* { dg-do run } */
/* { dg-also-on "groups-of-1 groups-of-3 little-local-memory no-local-memory fpga intel-cpu" } */
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { ROWS = 23, COLUMNS = 31, N = ROWS * COLUMNS };

static float x[N];
static int key[N];
static uint8_t byte[N];
static bool ok[N];

static void on_floats(float start)
{
    float first = start, last = start, low = -start;
    int first_at = -1, last_at = -1, row = -1;
    const float *lowest = NULL;
    double payload = 0;
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        if (x[i] > first) {
            first = x[i];
            first_at = i;
        }
        last_at = x[i] >= last ? i : last_at;
        last = x[i] >= last ? x[i] : last;
        if (ok[i] && low > x[i]) {
            lowest = &x[i];
            low = x[i];
            row = i / (key[0] + 50);
            payload = 0.5 * key[i];
        }
    }
    printf("%g %d, %g %d, %g %d %d %g\n", first, first_at, last, last_at, low,
           lowest ? (int)(lowest - x) : -1, row, payload);
}

static void on_integers(int start)
{
    int high = start, high_at = -1, high_divided = 0;
    uint8_t small = (uint8_t)-start;
    unsigned large = 0;
    short small_at = -1;
    long large_at = -1;
#pragma accel parallel
    for (int i = N - 1; i >= 0; i--) {
        if (key[i] > high) {
            high_divided = 1000 / (byte[i] + 1);
            high = key[i];
            high_at = i;
        }
        if (byte[i] <= small) {
            small = byte[i];
            small_at = (short)i;
        }
        if ((unsigned)key[i] < large)
            continue;
        large = (unsigned)key[i];
        large_at = i;
    }
    printf("%d %d %d, %d %d, %ld\n", high, high_at, high_divided, small, small_at, large_at);
}

static void in_nests(void)
{
    float best = 0;
    int row = -1, column = -1;
#pragma accel parallel
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < COLUMNS; j++)
            if (x[j * ROWS + i] > best) {
                best = x[j * ROWS + i];
                row = i;
                column = j;
            }
    printf("%g %d %d\n", best, row, column);

    int closest = 1000;
#pragma accel parallel
    for (int i = 0; i < ROWS; i++) {
        int sum = 0;
        for (int j = 0; j < COLUMNS; j++) {
            sum += key[i * COLUMNS + j];
            if (!(sum > closest)) {
                closest = sum;
                row = i;
                column = j;
            }
        }
    }
    printf("%d %d %d\n", closest, row, column);
}

static void with_else(void)
{
    float low = x[1], high = x[1];
    int low_at = 1, high_at = 1;
#pragma accel parallel
    for (int i = 0; i < N; i++)
        if (x[i] < low) {
            low = x[i];
            low_at = i;
        } else if (x[i] > high) {
            high = x[i];
            high_at = i;
        }
    printf("%g %d %g %d\n", low, low_at, high, high_at);
}

static void first_matches(int wanted)
{
    int first = -1, where = -1, least = N, last = -1;
    bool found = false, all = true, any = false;
    const int *match = NULL;
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        if (key[i] == wanted && first < 0)
            first = i;
        if (key[i] == wanted && i < least)
            least = i;
        if (!found && byte[i] == wanted) {
            found = true;
            where = i;
        }
        if (!match && key[i] > wanted)
            match = &key[i];
        last = key[i] == wanted ? i : last;
        all = all && wanted % (byte[i] + 1) == 0;
        any = any || wanted % (byte[i] + 1) == 17;
    }
    printf("%d %d %d %d %d %d %d %d\n", first, least, found, where, match ? (int)(match - key) : -1,
           last, all, any);
}

int main(void)
{
    for (int i = 0; i < N; i++) {
        x[i] = i % 37 == 0 ? NAN : (float)(i * 29 % 41) - 20;
        key[i] = i * 53 % 97 - 48;
        byte[i] = (uint8_t)(i * 7 % 251 + 3);
        ok[i] = i % 3 == 1;
    }
    const float starts[] = {-INFINITY, 20, 21, NAN};
    for (int i = 0; i < 4; i++)
        on_floats(starts[i]);
    on_integers(0);
    on_integers(1);
    on_integers(48);
    in_nests();
    with_else();
    first_matches(0);
    first_matches(17);
    first_matches(1000);
}
