/* { dg-do run } */
/* { dg-needs-gcc 15 } */
/* { dg-additional-options "-std=gnu2y -Wall -Wextra" } */
#include "../show.h"

static long out[300];

/* clang-format off */
static const unsigned char text[] = {
#embed __FILE__ limit(300)
};

static void embedded(void)
{
#pragma accel parallel
    for (int i = 0; i < COUNT(out); i++) {
        unsigned char own[] = {
#embed __FILE__ limit(200)
        };
        own[i % 7] = i;
        if (int rest = i % 3; rest > 0)
            out[i] = rest + text[i] + own[i % 200];
    }
    SHOW(out);
}

static void named_loops(void)
{
#pragma accel parallel
rows:
    for (int i = 0; i < COUNT(out); i++)
    columns:
        for (int j = 0; j < 9; j++)
            for (int k = 0; k < 9; k++) {
                if (j * k > i % 50)
                    continue rows;
                if (k > j)
                    continue columns;
                if (j == 7)
                    break columns;
                out[i] += k;
            }
    SHOW(out);
}
/* clang-format on */

int main(void)
{
    embedded();
    named_loops();
}
