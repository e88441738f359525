/* Clamped conversions and signed remainders stay within a table that has neighbours on both sides.
 */
/* { dg-do run } */
#include "../show.h"

#include <math.h>

static struct {
    int before[23], table[16], after[23], keys[23];
} all;

__attribute__((noipa)) static void look_up(int n, int m, const int *table, const int *keys,
                                           int *before, int *after)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        double place = keys[i] * 0.25 - 3, clamped = place < 0 ? 0 : place;
        if (clamped > m - 2)
            clamped = m - 2;
        before[i] = table[(int)clamped + 1] + 3 * table[(int)fmin(fmax(place, 0), m - 1)];
        after[i] = table[keys[i] % m];
    }
}

int main(void)
{
    FILL(all.table, 1);
    FILL(all.keys, 2);
    look_up(COUNT(all.keys), COUNT(all.table), all.table, all.keys, all.before, all.after);
    show("all", &all, sizeof all);
}
